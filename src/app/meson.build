app_sources = files(
  'alea-application.c',
  'alea-game.c',
  'alea-library.c',
  'alea-log.c',
  'alea-roll-item.c',
  'alea-window.c',
  'aliases/alea-alias-dialog.c',
  'aliases/alea-alias-row.c',
  'compat/dialogs.c',
  'compat/widgets.c',
  'entry/alea-roll-entry.c',
  'helpers.c',
  'main.c',
  'queue.c',
  'results/alea-dice-view.c',
  'results/alea-results-pane.c',
  'results/alea-roll-card.c',
  'results/card-commands.c',
  'results/die-painter.c',
  'sheets/action-widgets.c',
  'sheets/alea-action-dialog.c',
  'sheets/alea-damage-group.c',
  'sheets/alea-sheet-dialog.c',
  'sheets/alea-sheet-editor.c',
  'sheets/alea-sheet-pane.c',
  'sheets/alea-sheet-view.c',
  'sheets/alea-value-row.c',
  'sheets/formula-field.c',
)

app_resources = [
  gnome.compile_resources('alea-resources', 'alea.gresource.xml',
    source_dir: meson.project_source_root() / 'data' / 'icons',
  ),
]
app_deps = [store_dep]

adwaita_dep = dependency('libadwaita-1', version: '>= 1.2', include_type: 'system')
gtk_dep = dependency('gtk4', version: '>= 4.8', include_type: 'system')

subdir('help')
subdir('history')
subdir('import')
subdir('odds')
subdir('tray')

alea = executable('alea', app_sources,
  c_args: source_args,
  dependencies: [app_deps, gtk_dep, adwaita_dep],
  install: true,
  # Generated code is not held to the strict warnings.
  link_whole: static_library('alea-resources', app_resources, dependencies: gio_dep),
)
