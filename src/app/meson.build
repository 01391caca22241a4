app_sources = files(
  'alea-application.c',
  'alea-game.c',
  'alea-library.c',
  'alea-log.c',
  'alea-roll-item.c',
  'alea-text-bin.c',
  'alea-window.c',
  'alea-wrap-box.c',
  'aliases/alea-alias-dialog.c',
  'aliases/alea-alias-row.c',
  'aliases/formula-field.c',
  'compat/dialogs.c',
  'compat/widgets.c',
  'editor/alea-field.c',
  'editor/alea-form.c',
  'editor/alea-part-row.c',
  'editor/alea-sheet-editor.c',
  'editor/part-form.c',
  'editor/roll-fields.c',
  'editor/sheet-form.c',
  'editor/table-fields.c',
  'entry/alea-roll-entry.c',
  'helpers.c',
  'keys.c',
  'main.c',
  'memory.c',
  'queue.c',
  'results/alea-dice-view.c',
  'results/alea-results-pane.c',
  'results/alea-roll-card.c',
  'results/card-commands.c',
  'results/card-lines.c',
  'results/card-menu.c',
  'results/die-painter.c',
  'sheets/alea-action-finder.c',
  'sheets/alea-action-row.c',
  'sheets/alea-action-tile.c',
  'sheets/alea-choices-bar.c',
  'sheets/alea-counter-row.c',
  'sheets/alea-faces-dialog.c',
  'sheets/alea-lazy-list.c',
  'sheets/alea-new-sheet-dialog.c',
  'sheets/alea-sheet-pane.c',
  'sheets/alea-sheet-view.c',
  'sheets/edits.c',
  'sheets/library-commands.c',
  'sheets/playing.c',
  'sheets/prompt-button.c',
  'sheets/value-tiles.c',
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
