app_sources += files(
  'alea-import-dialog.c',
  'alea-importer.c',
  'import-actions.c',
)

app_resources += gnome.compile_resources('import-resources', 'import.gresource.xml', c_name: 'alea_import')
