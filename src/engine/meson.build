engine_sources = files(run_command(list_files, meson.current_source_dir(), '*.c', check: true).stdout().split())

engine_args = cc.get_supported_arguments('-fno-plt')
# The loops that throw dice are about a sixth slower where they happen to straddle a boundary.
engine_args += cc.get_supported_arguments('-falign-loops=32')
if not get_option('debug')
  # GCC clears small structs with `rep stos`, which is slow to start: a tenth of an everyday roll.
  # Not in debug builds, whose commands clang-tidy has to read.
  engine_args += cc.get_supported_arguments('-mstringop-strategy=libcall')
endif

# The programs link this statically, and may use more than the installed header shows.
engine_lib = static_library('alea-engine', engine_sources,
  c_args: source_args + engine_args,
  c_pch: '../pch/engine.h',
  dependencies: [glib_dep, math_dep],
  gnu_symbol_visibility: 'hidden',
  include_directories: source_root,
)

engine_dep = declare_dependency(
  dependencies: [glib_dep, math_dep],
  include_directories: source_root,
  link_with: engine_lib,
)

libalea = shared_library('alea',
  dependencies: [glib_dep, math_dep],
  install: true,
  link_whole: engine_lib,
  version: '0.1.0',
)

install_headers('alea.h', subdir: 'alea')

import('pkgconfig').generate(libalea,
  description: 'Reads dice notation and rolls it',
  filebase: 'libalea',
  name: 'libalea',
  requires: 'glib-2.0',
  subdirs: 'alea',
)
