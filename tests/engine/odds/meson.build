c_tests += {'engine/odds': ['odds-brute-force']}
cli_tests += ['odds']
