app_sources += files(
  'alea-backup-dialog.c',
  'alea-days-button.c',
  'alea-export-dialog.c',
  'alea-job-bar.c',
  'alea-log-dialog.c',
  'alea-log-popover.c',
  'alea-log-switcher.c',
  'alea-log-tail.c',
  'alea-notice.c',
  'alea-roll-list.c',
  'alea-row-filler.c',
  'alea-search-bar.c',
  'alea-unsaved-dialog.c',
  'item-registry.c',
  'log-commands.c',
  'roll-search.c',
  'watcher.c',
)

app_resources += gnome.compile_resources('history-resources', 'history.gresource.xml', c_name: 'alea_history')
