app_sources = []
foreach name : run_command(list_files, meson.current_source_dir(), '*.c', check: true).stdout().split()
  if name not in ['main.c', 'tray/playback.c', 'tray/playback-silent.c']
    app_sources += files(name)
  endif
endforeach

adwaita_dep = dependency('libadwaita-1', version: '>= 1.2', include_type: 'system')
gtk_dep = dependency('gtk4', version: '>= 4.8', include_type: 'system')
pulse_dep = dependency('libpulse-simple', required: get_option('sound'), include_type: 'system')
app_deps = [share_dep, gtk_dep, adwaita_dep, pulse_dep]
app_sources += files(pulse_dep.found() ? 'tray/playback.c' : 'tray/playback-silent.c')

resource_list = configure_file(input: 'alea.gresource.xml', output: 'listed.gresource.xml', configuration: {
  'FILES': '<file>' + '</file><file>'.join(run_command(list_files, meson.current_source_dir(), '*.ui', check: true).stdout().split()
    + run_command(list_files, meson.current_source_dir(), '*.css', check: true).stdout().split()) + '</file>',
})
resources = gnome.compile_resources('alea-resources', resource_list,
  source_dir: [meson.current_source_dir(), meson.project_source_root() / 'data' / 'icons'],
)

# Everything but main(), so that tests can make its models and widgets.
app_dep = declare_dependency(
  dependencies: app_deps,
  link_with: static_library('alea-app', app_sources,
    c_args: source_args,
    c_pch: '../pch/app.h',
    dependencies: app_deps,
  ),
  # Generated code is not held to the strict warnings.
  link_whole: static_library('alea-resources', resources, dependencies: gio_dep),
)

alea = executable('alea', 'main.c', c_args: source_args, dependencies: app_dep, install: true)
