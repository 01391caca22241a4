sheet_sources += files('action-odds.c')
