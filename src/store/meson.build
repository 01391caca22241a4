store_sources = files(
  'alias-store.c',
  'amendment.c',
  'dice-layout.c',
  'files.c',
  'installation.c',
  'given-faces.c',
  'json-writer.c',
  'outcome-json.c',
  'packed-dice.c',
  'record-json.c',
  'record.c',
  'request.c',
  'sheet-store.c',
  'stored-result.c',
  'summary-markup.c',
  'summary.c',
  'verdict.c',
)

subdir('import')
subdir('log')
subdir('stats')

store_dep = declare_dependency(
  dependencies: [sheet_dep, gio_dep],
  link_with: static_library('alea-store', store_sources,
    c_args: source_args,
    dependencies: [sheet_dep, gio_dep],
  ),
)
