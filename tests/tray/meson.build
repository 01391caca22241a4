foreach name : ['clatter', 'handful', 'solid', 'throw']
  test(name, executable('test-' + name, 'test-@0@.c'.format(name), dependencies: [support_dep, tray_model_dep]),
    env: test_env,
    protocol: 'tap',
    suite: 'tray',
    timeout: 300,
  )
endforeach

fake_pulse = shared_library('pulse-simple', 'fake-pulse.c', dependencies: glib_dep, soversion: 0)

test('tray', headless,
  args: [window_python.full_path(), run_tap, files('../ui/test_tray.py')],
  depends: [alea, alea_cli, compiled_schemas, fake_pulse],
  env: window_env,
  priority: 1,
  protocol: 'tap',
  suite: 'ui',
  timeout: 900,
)

executable('bench-tray', '../bench/tray/bench-tray.c', dependencies: [tray_scene_dep, adwaita_dep])
