app_sources += files(
  'alea-chance-label.c',
  'alea-odds-panel.c',
  'odds-actions.c',
)

app_resources += gnome.compile_resources('odds-resources', 'odds.gresource.xml', c_name: 'alea_odds')
