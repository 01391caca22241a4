# Each target has a source, its own flags, and the inputs that an ordinary test run replays.
fuzz_targets = {
  'aliases': ['aliases', [], ['corpus/aliases']],
  'encounter': ['encounter', [], ['corpus/encounter']],
  'game': ['game', [], ['corpus/game', '../../data/games']],
  'log': ['log', [], ['corpus/log', '../fixtures']],
  'import': ['import', [], ['../import/fixtures', 'corpus/table']],
  'odds': ['odds', [], ['corpus/notation.txt', 'corpus/macros.txt']],
  'sheet': ['sheet', [], ['corpus/sheet', '../sheets']],
  'stat-block': ['stat-block', [], ['../import/stat-blocks']],
  'table': ['table', [], ['corpus/table']],
}
foreach dialect : ['auto', 'standard', 'classic', 'rolisteam', 'roll20', 'foundry', 'avrae']
  flags = ['-DDIALECT=ALEA_DIALECT_' + dialect.to_upper()]
  fuzz_targets += {dialect: ['notation', flags, ['corpus/notation.txt', 'corpus/macros.txt']]}
endforeach

fuzz_lib = static_library('fuzz', 'fuzz.c', 'playing.c', get_option('fuzz') ? [] : 'replay.c',
  dependencies: store_dep,
  include_directories: tests_root,
)

foreach name, target : fuzz_targets
  program = executable('fuzz-' + name, 'fuzz-@0@.c'.format(target[0]),
    c_args: target[1],
    dependencies: store_dep,
    link_args: get_option('fuzz') ? ['-fsanitize=fuzzer'] : [],
    link_whole: fuzz_lib,
  )
  test('fuzz-' + name, program,
    args: target[2],
    env: test_env,
    suite: 'fuzz',
    timeout: 300,
    workdir: meson.current_source_dir(),
  )
endforeach
