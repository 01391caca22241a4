project('alea', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized'],
)

app_id = 'io.github.alea_dice.Alea'

cc = meson.get_compiler('c')
gnome = import('gnome')
i18n = import('i18n')

glib_dep = dependency('glib-2.0', version: '>= 2.74', include_type: 'system')
gio_dep = dependency('gio-unix-2.0', version: '>= 2.74', include_type: 'system')
json_glib_dep = dependency('json-glib-1.0', version: '>= 1.6', include_type: 'system')
archive_dep = dependency('libarchive', version: '>= 3.6', include_type: 'system')
soup_dep = dependency('libsoup-3.0', version: '>= 3.2', include_type: 'system')
math_dep = cc.find_library('m', required: false)

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DGETTEXT_PACKAGE="alea"',
  '-DALEA_APP_ID="@0@"'.format(app_id),
  '-DALEA_VERSION="@0@"'.format(meson.project_version()),
  '-DALEA_LOCALEDIR="@0@"'.format(get_option('prefix') / get_option('localedir')),
  # Callbacks take arguments that they do not need, and structs start from { 0 }.
  '-Wno-unused-parameter',
  '-Wno-missing-field-initializers',
  # A fused multiply-add would make the same dice give another total on another processor.
  '-ffp-contract=off',
  language: 'c',
)

if get_option('fuzz')
  add_project_arguments('-fsanitize=fuzzer-no-link', '-fsanitize=float-cast-overflow',
    '-DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION', language: 'c')
endif

# For src/ alone.
source_args = []
if get_option('strict')
  source_args += ['-Werror'] + cc.get_supported_arguments(
    '-Wconversion',
    '-Wdouble-promotion',
    '-Wduplicated-cond',
    '-Wformat=2',
    '-Wimplicit-fallthrough',
    '-Wlogical-op',
    '-Wmissing-declarations',
    '-Wmissing-prototypes',
    '-Wpointer-arith',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wundef',
    '-Wvla',
    '-Wwrite-strings',
  )
endif

subdir('data')
subdir('po')
subdir('src')
if get_option('tests')
  subdir('tests')
  subdir('tests/fuzz')
endif
