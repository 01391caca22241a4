app_sources += files(
  'help-actions.c',
)

app_resources += gnome.compile_resources('help-resources', 'help.gresource.xml', c_name: 'alea_help')
