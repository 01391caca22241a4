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

foreach name : ['mnemonics', 'packaging']
  test(name, python,
    args: [run_tap, files('test_@0@.py'.format(name))],
    protocol: 'tap',
    suite: 'data',
  )
endforeach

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

