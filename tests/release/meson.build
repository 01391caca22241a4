install_env = {'WINDOW_PYTHON': window_python.full_path()}
if get_option('b_sanitize') != 'none'
  install_env += {'SANITIZE': '-fsanitize=' + get_option('b_sanitize')}
endif

test('install', find_program('../install/staged'),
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

test('packaging', python,
  args: [run_tap, files('test_packaging.py')],
  protocol: 'tap',
  suite: 'data',
)

foreach name : ['docs', 'terminal']
  test(name, python,
    args: [run_tap, files('test_@0@.py'.format(name))],
    depends: [alea, alea_cli],
    env: window_env,
    protocol: 'tap',
    suite: 'cli',
    timeout: 300,
  )
endforeach

test('guide', executable('test-guide', 'test-guide.c', guide_sources, dependencies: engine_dep),
  env: test_env,
  protocol: 'tap',
  suite: 'engine',
)

test('speech', executable('test-speech', 'test-speech.c', speech_sources, dependencies: support_dep),
  env: test_env,
  protocol: 'tap',
  suite: 'store',
)

test('translations', executable('test-translations', 'test-translations.c', dependencies: support_dep),
  env: test_env,
  protocol: 'tap',
  suite: 'sheet',
)

ui_tests += ['access', 'desktop', 'help', 'portuguese']

executable('bench-engine', '../bench/engine/bench-engine.c', dependencies: engine_dep)
executable('bench-empty', '../bench/window/empty.c', dependencies: adwaita_dep)
shared_module('bench-probe', '../bench/window/probe.c', dependencies: gtk_dep)
