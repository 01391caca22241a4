c_tests += {'store': ['dice-layout', 'history']}
cli_tests += ['log']
