app_sources += files(
)

app_resources += gnome.compile_resources('history-resources', 'history.gresource.xml', c_name: 'alea_history')
