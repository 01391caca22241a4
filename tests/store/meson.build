c_tests += {'store': ['dice-layout', 'history']}
cli_tests += ['backup', 'log']
ui_tests += ['logs', 'storage']

log_support = static_library('log-support', 'log-support.c', dependencies: support_dep)
failing_calls = '-Wl,--wrap=write,--wrap=fsync,--wrap=fdatasync,--wrap=rename,--wrap=linkat'

foreach name : ['faults', 'reading', 'writing']
  program = executable('test-' + name, 'test-@0@.c'.format(name),
    dependencies: support_dep,
    link_args: name == 'faults' ? [failing_calls] : [],
    link_with: log_support,
  )
  test(name, program, env: test_env, protocol: 'tap', suite: 'store', timeout: 300)
endforeach

executable('bench-log', '../bench/history/bench-log.c', dependencies: store_dep)
shared_module('bench-log-probe', '../bench/history/probe.c', dependencies: gtk_dep)
