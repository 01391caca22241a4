sheet_sources = files(run_command(list_files, meson.current_source_dir(), '*.c', check: true).stdout().split())

sheet_deps = [games_dep]
sheet_dep = declare_dependency(
  dependencies: sheet_deps,
  link_with: static_library('alea-sheet', sheet_sources,
    c_args: source_args,
    c_pch: '../pch/core.h',
    dependencies: sheet_deps,
  ),
)
