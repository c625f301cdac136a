// A line per game: the function in hbx::games that describes it.
HBX_GAME(smb1)
HBX_GAME(smw)
