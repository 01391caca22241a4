json_sources = files(
  'fold.c',
  'reader.c',
  'skim.c',
  'text.c',
  'writer.c',
)

json_deps = [engine_dep, json_glib_dep]
json_dep = declare_dependency(
  dependencies: json_deps,
  link_with: static_library('alea-json', json_sources,
    c_args: source_args,
    c_pch: '../pch/core.h',
    dependencies: json_deps,
  ),
)
