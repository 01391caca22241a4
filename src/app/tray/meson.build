# Geometry, motion and the making of sound, without GTK.
tray_model_dep = declare_dependency(
  dependencies: engine_dep,
  link_with: static_library('alea-tray-model',
    'model/body.c',
    'model/clatter.c',
    'model/handful.c',
    'model/numbering.c',
    'model/solid.c',
    'model/throw.c',
    c_args: source_args,
    dependencies: engine_dep,
  ),
)

tray_scene_dep = declare_dependency(
  dependencies: [tray_model_dep, gtk_dep],
  link_with: static_library('alea-tray-scene', 'numerals.c', 'scene.c', 'solid-painter.c',
    c_args: source_args,
    dependencies: [tray_model_dep, gtk_dep],
  ),
)

app_sources += files(
  'alea-stage.c',
  'alea-tray-buttons.c',
  'alea-tray.c',
  'playback.c',
  'speaker.c',
)

app_deps += [tray_scene_dep, dependency('gmodule-no-export-2.0', include_type: 'system')]
app_resources += gnome.compile_resources('tray-resources', 'tray.gresource.xml', c_name: 'alea_tray')
