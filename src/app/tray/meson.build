app_sources += files(
  'alea-stage.c',
  'alea-tray.c',
)

app_resources += gnome.compile_resources('tray-resources', 'tray.gresource.xml', c_name: 'alea_tray')
