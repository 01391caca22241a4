source_root = include_directories('.')

subdir('engine')
subdir('sheet')
subdir('store')
subdir('cli')
subdir('app')
