test_env = environment({
  'ALEA_CLI': alea_cli.full_path(),
  'G_DEBUG': 'fatal-warnings',
  'G_SLICE': 'always-malloc',
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
})

support_dep = declare_dependency(
  dependencies: store_dep,
  include_directories: include_directories('.'),
  link_with: static_library('support', 'generator.c', 'support.c', dependencies: engine_dep),
)

c_tests = {
  'engine': ['aliases', 'limits', 'partition', 'properties', 'public', 'rewrite', 'source', 'typing'],
  'sheet': ['sheet'],
  'store': ['dice-layout', 'history'],
}

foreach suite, names : c_tests
  foreach name : names
    program = executable('test-' + name, suite / 'test-@0@.c'.format(name), dependencies: support_dep)
    test(name, program, env: test_env, protocol: 'tap', suite: suite, timeout: 300)
  endforeach
endforeach

python = find_program('python3')
run_tap = files('run_tap.py')

foreach name : ['cases', 'contract', 'log', 'sheets']
  test(name, python,
    args: [run_tap, files('cli' / 'test_@0@.py'.format(name))],
    depends: alea_cli,
    env: test_env,
    protocol: 'tap',
    suite: 'cli',
    timeout: 300,
  )
endforeach

# These need a Python with pyatspi, which is the system's own.
window_python = find_program('/usr/bin/python3', 'python3')
window_env = test_env
window_env.set('ALEA', alea.full_path())

foreach name : ['game', 'entry', 'results', 'sheets', 'aliases']
  test(name, find_program('ui/headless'),
    args: [window_python.full_path(), run_tap, files('ui' / 'test_@0@.py'.format(name))],
    depends: [alea, alea_cli, compiled_schemas],
    env: window_env,
    priority: 1,
    protocol: 'tap',
    suite: 'ui',
    timeout: 900,
  )
endforeach

install_env = {'WINDOW_PYTHON': window_python.full_path()}
if get_option('b_sanitize') != 'none'
  install_env += {'SANITIZE': '-fsanitize=' + get_option('b_sanitize')}
endif

test('install', find_program('install/check'),
  args: [meson.project_build_root(), get_option('prefix')],
  depends: [alea, alea_cli, libalea, desktop_file, metainfo_file],
  env: install_env,
  suite: 'data',
  timeout: 300,
)

validators = {
  'desktop-file-validate': [desktop_file],
  'appstreamcli': ['validate', '--no-net', metainfo_file],
}

foreach name, arguments : validators
  validator = find_program(name, required: false)
  if validator.found()
    test(name, validator, args: arguments, suite: 'data')
  endif
endforeach
