store_sources += files(
  'action-text.c',
  'chance-text.c',
  'comparison.c',
  'fairness-text.c',
  'fairness.c',
  'histogram.c',
  'ranking.c',
  'text-table.c',
)
