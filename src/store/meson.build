store_sources = files(run_command(list_files, meson.current_source_dir(), '*.c', check: true).stdout().split())

store_deps = [report_dep, gio_dep, archive_dep]
store_dep = declare_dependency(
  dependencies: store_deps,
  link_with: static_library('alea-store', store_sources,
    c_args: source_args,
    c_pch: '../pch/core.h',
    dependencies: store_deps,
  ),
)
