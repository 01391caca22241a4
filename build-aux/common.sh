# shellcheck shell=bash
# What the scripts beside this one share. They run from the project's root.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Each need is a Debian package, then a command that succeeds where it or its like is installed.
build_needs=(
  "gcc:command -v cc"
  "libc6-dev:echo '#include <stdio.h>' | cc -E -"
  "meson:command -v meson && command -v ninja"
  "pkgconf:command -v pkg-config"
  "gettext:command -v msgfmt"
  "libadwaita-1-dev:pkg-config --exists 'libadwaita-1 >= 1.2' 'gtk4 >= 4.8'"
  "libjson-glib-dev:pkg-config --exists 'json-glib-1.0 >= 1.6'"
  "libarchive-dev:pkg-config --exists 'libarchive >= 3.6'"
  "libsoup-3.0-dev:pkg-config --exists 'libsoup-3.0 >= 3.2'"
  "libpulse-dev:pkg-config --exists libpulse-simple"
  # Without it GTK shows our SVG icons as broken; elsewhere it comes with GTK.
  "librsvg2-common:! is_debian_like || dpkg -s librsvg2-common"
)

# shellcheck disable=SC2034  # Used by the scripts that source this file.
test_needs=(
  "xvfb:command -v Xvfb"
  "xdotool:command -v xdotool"
  "dbus-daemon:command -v dbus-daemon"
  "at-spi2-core:test -e /usr/share/dbus-1/services/org.a11y.Bus.service"
  "python3-dbus:/usr/bin/python3 -c 'import dbus'"
  "gir1.2-atspi-2.0:/usr/bin/python3 -c 'import gi; gi.require_version(\"Atspi\", \"2.0\")'"
  "libarchive-tools:command -v bsdtar"
  "imagemagick:command -v import"
  "fonts-cantarell:fc-list | grep -i cantarell"
  "locales:test -e /usr/share/i18n/locales/pt_BR"
  "desktop-file-utils:command -v desktop-file-validate"
  "appstream:command -v appstreamcli"
  "shared-mime-info:command -v update-mime-database"
  "python3-gi:/usr/bin/python3 -c 'import gi'"
  "binutils:command -v nm"
)

# shellcheck disable=SC2034  # Used by the scripts that source this file.
lint_needs=(
  "clang-format:command -v clang-format"
  "clang-tidy:command -v clang-tidy"
  "pyflakes3:command -v pyflakes3 || command -v pyflakes"
  "shellcheck:command -v shellcheck"
)

has_installed=false

is_debian_like() {
  command -v apt-get && command -v dpkg
}

list_missing() {
  local need
  for need in "$@"; do
    eval "${need#*:}" >/dev/null 2>&1 || echo "${need%%:*}"
  done
}

# Installs the given needs and those of a build, or else lists what is missing and exits.
provide() {
  local missing as_root=()
  mapfile -t missing < <(list_missing "${build_needs[@]}" "$@")
  [ "${#missing[@]}" -gt 0 ] || return 0

  [ "$(id -u)" -eq 0 ] || as_root=(sudo)
  if is_debian_like >/dev/null && command -v "${as_root[0]:-apt-get}" >/dev/null; then
    echo "Installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}"
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
      apt-get install -y -qq --no-install-recommends "${missing[@]}"
    has_installed=true
    mapfile -t missing < <(list_missing "${build_needs[@]}" "$@")
    [ "${#missing[@]}" -gt 0 ] || return 0
  fi

  {
    echo "These are missing or too old. Install them and try again; the names are Debian 12's:"
    printf '  %s\n' "${missing[@]}"
  } >&2
  exit 1
}

newest_stack=${XDG_CACHE_HOME:-$HOME/.cache}/alea/gtk-4.22-adwaita-1.9-archive-pulse-soup
# shellcheck disable=SC2034  # Used by the scripts that source this file.
newest_stack_pkgconfig=$newest_stack/lib/pkgconfig:$newest_stack/share/pkgconfig

newest_stack_packages=(
  gtk4=4.22 libadwaita=1.9 json-glib glib adwaita-icon-theme zlib expat libarchive pulseaudio-client libsoup
)

provide_newest_stack() {
  [ ! -f "$newest_stack/share/glib-2.0/schemas/gschemas.compiled" ] || return 0

  micromamba create --yes --quiet --prefix "$newest_stack" --override-channels --channel conda-forge \
    "${newest_stack_packages[@]}" &&
    "$newest_stack/bin/glib-compile-schemas" "$newest_stack/share/glib-2.0/schemas"
}

# Sets up a build folder with the given Meson options, and again when there is more for it to find.
configure() {
  local folder=$1
  shift
  if [ ! -f "$folder/build.ninja" ]; then
    meson setup "$folder" -Dsound=enabled "$@"
  elif [ $# -gt 0 ] || "$has_installed"; then
    meson setup --reconfigure "$folder" -Dsound=enabled "$@"
  fi
}

# Prints how many tests passed and how many failed in a build folder's last run.
count_tests() {
  python3 build-aux/count-tests.py "$1/meson-logs/testlog.json"
}
