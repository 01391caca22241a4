import_sources = files(run_command(list_files, meson.current_source_dir(), '*.c', check: true).stdout().split())

import_deps = [sheet_dep]
import_dep = declare_dependency(
  dependencies: import_deps,
  link_with: static_library('alea-import', import_sources,
    c_args: source_args,
    c_pch: '../pch/core.h',
    dependencies: import_deps,
  ),
)
