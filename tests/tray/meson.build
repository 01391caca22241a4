foreach name : ['clatter', 'handful', 'solid', 'throw']
  test(name, executable('test-' + name, 'test-@0@.c'.format(name), dependencies: [support_dep, tray_model_dep]),
    env: test_env,
    protocol: 'tap',
    suite: 'tray',
    timeout: 300,
  )
endforeach
