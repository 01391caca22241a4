games_sources = files(
  'check-file.c',
  'check.c',
  'combat.c',
  'expression-parser.c',
  'expression.c',
  'finding.c',
  'game-file.c',
  'game-odds.c',
  'game-roll.c',
  'game.c',
  'member.c',
  'memory.c',
  'registry.c',
  'states.c',
)

bundled_games = custom_target(
  input: [example_sheet_file, game_files],
  output: 'bundled.c',
  command: [find_program('python3'), files('embed.py'), '@OUTPUT@', '@INPUT@'],
)

games_deps = [json_dep]
games_dep = declare_dependency(
  dependencies: games_deps,
  link_with: static_library('alea-games', games_sources, bundled_games,
    c_args: source_args,
    c_pch: '../pch/core.h',
    dependencies: games_deps,
  ),
)
