sheet_sources = files(
  'active.c',
  'builder-file.c',
  'builders.c',
  'counters.c',
  'edit.c',
  'effect-search.c',
  'guard.c',
  'inspection.c',
  'layout.c',
  'range.c',
  'references.c',
  'sheet-json.c',
  'sheet-writer.c',
  'sheet.c',
  'spans.c',
  'templates.c',
  'toggles.c',
  'undo.c',
)

sheet_deps = [games_dep]
sheet_dep = declare_dependency(
  dependencies: sheet_deps,
  link_with: static_library('alea-sheet', sheet_sources,
    c_args: source_args,
    c_pch: '../pch/core.h',
    dependencies: sheet_deps,
  ),
)
