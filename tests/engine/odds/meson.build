c_tests += {
  'engine/odds': ['odds-brute-force'],
  'sheet/odds': ['action-odds'],
  'store/stats': ['stats'],
}
cli_tests += ['odds']
ui_tests += ['odds']

executable('bench-odds', '../../bench/odds/bench-odds.c', dependencies: engine_dep)
