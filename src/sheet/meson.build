sheet_sources = files(
  'example.c',
  'json-input.c',
  'outcome.c',
  'plan-roll.c',
  'plan.c',
  'rules.c',
  'sheet-json.c',
  'sheet.c',
)

subdir('import')
subdir('odds')

sheet_dep = declare_dependency(
  dependencies: [engine_dep, json_dep],
  link_with: static_library('alea-sheet', sheet_sources,
    c_args: source_args,
    dependencies: [engine_dep, json_dep],
  ),
)
