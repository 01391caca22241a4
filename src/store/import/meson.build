store_sources += files('import-store.c')
