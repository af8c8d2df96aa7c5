#!/usr/bin/env bash
# What is installed works with no checkout, and goes again without a trace.
# shellcheck source=tests/cli/helpers.sh
source "$(dirname "$0")/helpers.sh"

install_in() {
  "$ROOT/tools/install" "$BYWAY" "$1" >out 2>err || fail "it does not install"
}

test_an_installed_copy_uses_its_own_files_wherever_it_is_moved() {
  (umask 077 && install_in "first place") || exit
  [[ ! $(find "first place" ! -perm -o=r) ]] || fail "some of it is hidden from other users"
  mv "first place" "é [b]"
  BYWAY="$PWD/é [b]/bin/byway"
  echo 'print("the installed scripts")' >>"é [b]/share/byway/scripts/init.lua"
  expect_exit 0 run crossroads --seconds 1 --mod reservation --screenshot a.png --size 64x64
  expect_text err "the installed scripts"
  expect_exit 1 run nowhere
  expect_text err "crossroads"
  expect_exit 0 mod new m
  expect_exit 0 test m
}

test_installing_again_and_removing_take_only_what_was_installed() {
  mkdir -p usr/bin usr/share/byway/mods/theirs
  touch usr/bin/other usr/share/byway/mods/theirs/init.lua
  find usr -type f | sort >before
  install_in usr
  desktop-file-validate usr/share/applications/byway.desktop >err || fail "the desktop entry is faulty"
  touch usr/share/byway/scripts/former.lua
  echo share/byway/scripts/former.lua >>usr/share/byway/installed.txt
  install_in usr
  [[ ! -e usr/share/byway/scripts/former.lua ]] || fail "a script of the release before is left"
  make -s -C "$ROOT" uninstall DESTDIR="$PWD" PREFIX=/usr >out 2>err || fail "it does not uninstall"
  find usr -type f | sort | diff before - >out || fail "other files are gone, or its own are left"
  ! "$ROOT/tools/install" --remove usr 2>err || fail "it removes what is not there"
  expect_text err "has put no byway"
}

test_a_prefix_may_have_quotes_in_it() {
  local prefix="$PWD/Tom's \"best\" \`place\`"
  install_in "$prefix"
  make -s -C "$ROOT" uninstall PREFIX="$prefix" >out 2>err || fail "it does not uninstall"
  [[ -d $prefix && ! -e $prefix/bin/byway ]] || fail "the program is left"
}

test_the_package_depends_on_what_is_linked_and_what_is_loaded() {
  if ! command -v dpkg-shlibdeps >/dev/null || [[ $CONFIG != release ]]; then
    echo "skipped: a package is made of a release, with dpkg-dev"
    return
  fi
  "$ROOT/tools/package" "$BYWAY" . >out 2>err || fail "there is no package"
  dpkg-deb --field ./*.deb Depends >depends
  local name
  for name in liblua5.4-0 libsdl2-2.0-0 libgeotiff5 libegl1 libgl1-mesa-dri fonts-inter; do
    expect_text depends "$name"
  done
  ! grep -e -dev depends || fail "it needs a package of headers"
  dpkg-deb --extract ./*.deb root
  BYWAY=root/usr/bin/byway expect_exit 0 run crossroads --seconds 1
}

run_tests
