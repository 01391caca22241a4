play_sources = files(run_command(list_files, meson.current_source_dir(), '*.c', check: true).stdout().split())

play_deps = [sheet_dep]
play_dep = declare_dependency(
  dependencies: play_deps,
  link_with: static_library('alea-play', play_sources,
    c_args: source_args,
    c_pch: '../pch/core.h',
    dependencies: play_deps,
  ),
)
