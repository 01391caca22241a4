report_sources = files(
  'dice-layout.c',
  'export/csv.c',
  'export/documents.c',
  'export/html.c',
  'export/markdown.c',
  'game-text.c',
  'import-preview.c',
  'preview.c',
  'speech.c',
  'stats/action-text.c',
  'stats/chance-text.c',
  'stats/comparison.c',
  'stats/fairness-text.c',
  'stats/fairness.c',
  'stats/histogram.c',
  'stats/ranking.c',
  'stats/text-table.c',
  'summary-markup.c',
  'summary.c',
  'verdict.c',
)

report_deps = [import_dep, play_dep]
report_dep = declare_dependency(
  dependencies: report_deps,
  link_with: static_library('alea-report', report_sources,
    c_args: source_args,
    c_pch: '../pch/core.h',
    dependencies: report_deps,
  ),
)
