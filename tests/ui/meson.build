# Each is test_<name>.py. The slowest come first, so that none is left to run alone at the end.
ui_tests = [
  'access', 'editor', 'logs', 'play', 'encounter', 'tray', 'warlock', 'sheets', 'game', 'odds', 'results',
  'import', 'aliases', 'cards', 'desktop', 'entry', 'fight', 'help', 'macros', 'portuguese', 'sharing',
  'speech', 'storage',
]

patience = shared_module('patience', 'patience.c', dependencies: adwaita_dep)
ui_depends = [alea, alea_cli, compiled_schemas, patience]
ui_env = window_env
ui_env.set('ALEA_PRELOAD', patience.full_path())

if pulse_dep.found()
  fake_pulse = shared_module('fake-pulse', 'fake-pulse.c',
    dependencies: [glib_dep, pulse_dep.partial_dependency(compile_args: true)],
  )
  ui_depends += fake_pulse
  ui_env.set('FAKE_PULSE_LIBRARY', fake_pulse.full_path())
endif

priority = ui_tests.length()
foreach name : ui_tests
  test(name, headless,
    args: [window_python.full_path(), run_tap, files('test_@0@.py'.format(name))],
    depends: ui_depends,
    env: ui_env,
    priority: priority,
    protocol: 'tap',
    suite: 'ui',
    timeout: 900,
  )
  priority += -1
endforeach
