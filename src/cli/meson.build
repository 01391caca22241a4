cli_sources = files(run_command(list_files, meson.current_source_dir(), '*.c', check: true).stdout().split())

alea_cli = executable('alea-cli', cli_sources,
  c_args: source_args,
  c_pch: '../pch/core.h',
  dependencies: share_dep,
  install: true,
)
