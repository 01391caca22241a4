# The tests link these without GTK.
guide_sources = files('guide.c', 'guide-rolisteam.c', 'guide-standard.c')
speech_sources = files('speech.c')

app_sources += guide_sources + speech_sources + files(
  'alea-guide-window.c',
  'announcer.c',
  'dialogs.c',
  'help-actions.c',
  'preferences.c',
  'shortcuts.c',
)

app_resources += gnome.compile_resources('help-resources', 'help.gresource.xml', c_name: 'alea_help')
