c_tests += {'sheet/import': ['damaged']}
cli_tests += ['import', 'import_formats']
ui_tests += ['import']
