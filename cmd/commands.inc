// A line per subcommand, in the order of --help: the function in hbx::commands that makes it.
HBX_COMMAND(diff)
HBX_COMMAND(replay)
HBX_COMMAND(record)
HBX_COMMAND(fuzz)
HBX_COMMAND(minimize)
HBX_COMMAND(games)
HBX_COMMAND(rules)
HBX_COMMAND(serve)
