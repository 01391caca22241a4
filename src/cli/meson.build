cli_sources = files(
  'command-complete.c',
  'command-game.c',
  'command-import.c',
  'command-log.c',
  'command-odds.c',
  'command-roll.c',
  'command-share.c',
  'command-sheet.c',
  'main.c',
  'notation-options.c',
  'posting.c',
  'rolling.c',
  'synopses.c',
  'terminal.c',
)

alea_cli = executable('alea-cli', cli_sources,
  c_args: source_args,
  c_pch: '../pch/core.h',
  dependencies: share_dep,
  install: true,
)
