// A line per rig: the function in hbx::rigs that describes it.
HBX_RIG(smb1)
HBX_RIG(smw)
HBX_RIG(opensnes_likemario)
HBX_RIG(mm1)
HBX_RIG(mm2)
HBX_RIG(mm3)
HBX_RIG(mm5)
HBX_RIG(mm6)
