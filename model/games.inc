// A line per game: the function in hbx::games that describes it.
HBX_GAME(smb1)
HBX_GAME(smw)
HBX_GAME(celeste)
HBX_GAME(opensnes_likemario)
HBX_GAME(opensnes_demo)
HBX_GAME(opensnes_breakout)
HBX_GAME(mm1)
HBX_GAME(mm2)
