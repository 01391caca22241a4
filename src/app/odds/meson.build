app_sources += files(
  'alea-chance-label.c',
  'alea-chart.c',
  'alea-compare-dialog.c',
  'alea-compare-row.c',
  'alea-faces-card.c',
  'alea-fairness-dialog.c',
  'alea-odds-panel.c',
  'alea-table-dialog.c',
  'chart-painter.c',
  'odds-actions.c',
  'odds-work.c',
)

app_resources += gnome.compile_resources('odds-resources', 'odds.gresource.xml', c_name: 'alea_odds')
