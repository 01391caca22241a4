sheet_sources = files(
  'edit.c',
  'json-input.c',
  'layout.c',
  'outcome.c',
  'plan-roll.c',
  'plan.c',
  'play.c',
  'preview.c',
  'references.c',
  'rules.c',
  'rules/coc7e.c',
  'rules/dnd5e.c',
  'rules/fate.c',
  'rules/pf2e.c',
  'rules/savage-worlds.c',
  'rules/tormenta20.c',
  'rules/wod.c',
  'sheet-json.c',
  'sheet.c',
  'table-text.c',
  'table.c',
  'tape.c',
  'templates/builder.c',
  'templates/coc7e.c',
  'templates/dnd5e.c',
  'templates/fate.c',
  'templates/pf2e.c',
  'templates/savage-worlds.c',
  'templates/tormenta20.c',
  'templates/wod.c',
  'undo.c',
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
