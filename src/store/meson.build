store_sources = files(
  'alias-store.c',
  'dice-layout.c',
  'files.c',
  'installation.c',
  'json-writer.c',
  'packed-dice.c',
  'record-json.c',
  'record.c',
  'request.c',
  'sheet-store.c',
  'stored-result.c',
  'summary.c',
)

subdir('log')
subdir('stats')

store_dep = declare_dependency(
  dependencies: [sheet_dep, gio_dep],
  link_with: static_library('alea-store', store_sources,
    c_args: source_args,
    dependencies: [sheet_dep, gio_dep],
  ),
)
