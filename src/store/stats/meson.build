store_sources += files(
  'chance-text.c',
  'histogram.c',
)
