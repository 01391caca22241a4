test_env = environment({
  'ALEA_CLI': alea_cli.full_path(),
  'G_DEBUG': 'fatal-warnings',
  'G_SLICE': 'always-malloc',
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'LSAN_OPTIONS': 'suppressions=' + meson.current_source_dir() / 'leaks.txt',
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
  'XDG_CACHE_HOME': meson.current_build_dir() / 'cache',
})

tests_root = include_directories('.')
support_dep = declare_dependency(
  dependencies: share_dep,
  include_directories: tests_root,
  link_with: static_library('support', 'generator.c', 'home.c', 'support.c', dependencies: engine_dep),
)

python = find_program('python3')
run_tap = files('run_tap.py')

# The window's tests need a Python with D-Bus and GObject bindings, which is the system's own.
window_python = find_program('/usr/bin/python3', 'python3')
headless = find_program('ui/headless')
window_env = test_env
window_env.set('ALEA', alea.full_path())

log_support_dep = declare_dependency(
  link_with: static_library('log-support', 'store/log-support.c', dependencies: support_dep),
)
app_support_dep = declare_dependency(
  dependencies: app_dep,
  link_with: static_library('app-support', 'app/model-support.c', 'app/window-support.c',
    dependencies: [support_dep, app_dep],
  ),
)

# Each is <folder>/test-<name>.c.
c_tests = {
  'engine': [
    'aliases', 'clash', 'limits', 'macros', 'partition', 'properties', 'public', 'rewrite', 'source',
    'typing',
  ],
  'engine/odds': ['odds-brute-force'],
  'games': ['game-cases', 'game-fights', 'game-file', 'game-play'],
  'sheet': ['builders', 'editing', 'sheet', 'templates'],
  'import': ['corrupt', 'stat-blocks', 'table-text'],
  'play': [
    'action-odds', 'amendments', 'encounter', 'fights', 'game-checks', 'hit-points', 'passing-time',
    'play', 'record-json', 'tables',
  ],
  'report': ['dice-layout', 'speech', 'stats'],
  'store': ['faults', 'library', 'reading', 'sandbox', 'syncing', 'writing'],
  'share': ['address', 'poster'],
  'app': [
    'cards', 'editor-fields', 'encounter-view', 'encounters', 'fighting', 'forms', 'guide', 'history',
    'log-events', 'models', 'own-game', 'synced-logs', 'table', 'widgets',
  ],
  'app/tray': ['clatter', 'handful', 'solid', 'throw'],
  'release': ['translations'],
  'released': ['released'],
}
suite_deps = {'app': app_support_dep, 'store': log_support_dep}
link_args = {'faults': '-Wl,--wrap=write,--wrap=fsync,--wrap=fdatasync,--wrap=rename,--wrap=linkat'}
on_a_display = [
  'cards', 'editor-fields', 'encounter-view', 'fighting', 'forms', 'own-game', 'table', 'widgets',
]

foreach folder, names : c_tests
  suite = folder.split('/')[0]
  foreach name : names
    program = executable('test-' + name, folder / 'test-@0@.c'.format(name),
      dependencies: [support_dep, suite_deps.get(suite, [])],
      link_args: link_args.get(name, []),
    )
    test(name, name in on_a_display ? headless : program,
      args: name in on_a_display ? [program] : [],
      depends: compiled_schemas,
      env: test_env,
      protocol: 'tap',
      suite: suite,
      timeout: 300,
    )
  endforeach
endforeach

# Each is <folder>/test_<name>.py, and runs alea-cli.
cli_tests = {
  'cli': [
    'backup', 'cases', 'contract', 'exports', 'games', 'import', 'import_formats', 'import_tables',
    'import_whole', 'log', 'macros', 'missing_game', 'odds', 'share', 'sheets', 'targets',
  ],
  'released': ['answers'],
}

foreach folder, names : cli_tests
  foreach name : names
    test(name, python,
      args: [run_tap, files(folder / 'test_@0@.py'.format(name))],
      depends: alea_cli,
      env: test_env,
      protocol: 'tap',
      suite: folder,
      timeout: 300,
    )
  endforeach
endforeach

subdir('bench')
subdir('release')
subdir('ui')
