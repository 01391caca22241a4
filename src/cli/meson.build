cli_sources = files(
  'command-complete.c',
  'command-game.c',
  'command-import.c',
  'command-log.c',
  'command-odds.c',
  'command-roll.c',
  'command-sheet.c',
  'main.c',
  'notation-options.c',
  'rolling.c',
  'synopses.c',
  'terminal.c',
)

alea_cli = executable('alea-cli', cli_sources,
  c_args: source_args,
  c_pch: '../pch/core.h',
  dependencies: store_dep,
  install: true,
)
