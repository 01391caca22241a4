sheet_sources += files()
