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
  'engine': ['aliases', 'limits', 'partition', 'properties', 'rewrite', 'source', 'typing'],
  'sheet': ['sheet'],
  'store': ['history'],
}

foreach suite, names : c_tests
  foreach name : names
    program = executable('test-' + name, suite / 'test-@0@.c'.format(name), dependencies: support_dep)
    test(name, program, env: test_env, protocol: 'tap', suite: suite, timeout: 300)
  endforeach
endforeach

python = find_program('python3')
run_tap = files('run_tap.py')

foreach name : ['cases']
  test(name, python,
    args: [run_tap, files('cli' / 'test_@0@.py'.format(name))],
    depends: alea_cli,
    env: test_env,
    protocol: 'tap',
    suite: 'cli',
    timeout: 300,
  )
endforeach
