report_sources = files(run_command(list_files, meson.current_source_dir(), '*.c', check: true).stdout().split())

report_deps = [import_dep, play_dep]
report_dep = declare_dependency(
  dependencies: report_deps,
  link_with: static_library('alea-report', report_sources,
    c_args: source_args,
    c_pch: '../pch/core.h',
    dependencies: report_deps,
  ),
)
