app_sources += files(
  'import-actions.c',
)

app_resources += gnome.compile_resources('import-resources', 'import.gresource.xml', c_name: 'alea_import')
