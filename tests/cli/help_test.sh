#!/usr/bin/env bash
# --help, the man page and completion tell of the same flags, and the examples in them run.
# shellcheck source=tests/cli/helpers.sh
source "$(dirname "$0")/helpers.sh"

unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER
PATH=$(dirname "$BYWAY"):$PATH

list_commands() {
  "$BYWAY" --complete help "" | cut -f 1
}

test_the_version_is_a_result() {
  expect_exit 0 --version
  grep -qxE 'byway [0-9]+\.[0-9]+\.[0-9]+' out || fail "it is not a version"
  expect_empty err
}

test_help_names_the_commands_and_explains_each() {
  expect_exit 0 --help
  expect_text out "byway run WORLD"
  expect_empty err
  expect_exit 0 run town --seconds 5 --help
  expect_text out "--trace FILE|-"
  ! grep -e --junit out || fail "it has the flags of another command"
  "$BYWAY" help run | cmp -s - out || fail "help run differs"
  expect_refusal 2 "unknown command 'rnu'" help rnu
}

test_every_example_runs() {
  cp "$ROOT/tests/scenarios/data/crossroads.osm" my-town.osm.pbf
  cp "$ROOT/tests/scenarios/data/cover.asc" elevation.asc
  gdal_translate -q elevation.asc landcover.tif
  "$ROOT/tools/stage" "$BYWAY" staged
  local command example PATH=$PWD/staged/bin:$PATH # so that a window's picture is left here, and not in the checkout
  for command in $(list_commands); do
    "$BYWAY" help "$command" | sed -n 's/^  byway/byway/p' >examples
    [[ -s examples ]] || fail "$command has no example"
    while read -r example; do
      [[ ! $command =~ run|sweep|bench ]] || example+=" --seconds 1"
      bash -c "$example" >out 2>err </dev/null || fail "this fails: $example"
    done <examples
  done
}

test_the_man_page_is_sound_and_has_every_flag() {
  expect_exit 0 help --man
  mandoc -T lint -W warning out >err || fail "mandoc complains"
  mandoc -T ascii out | sed 's/.\x08//g' >page
  local flag
  for flag in $("$BYWAY" --help | grep -oE -- ' --?[a-z][a-z-]*' | sort -u); do
    grep -qE -- " $flag( |$)" page || fail "$flag is not in the man page"
  done
}

# Usage: expect_offers OFFERS WORD...
# shellcheck disable=SC2034 # bash gives these to a function that completes
expect_offers() {
  local COMP_WORDS=(byway "${@:2}") COMP_CWORD=$(($# - 1))
  _byway byway "${*: -1}"
  [[ ${COMPREPLY[*]} == "$1" ]] || fail "after '${*:2}' it offers '${COMPREPLY[*]}', not '$1'"
}

test_bash_completes_commands_flags_worlds_mods_and_paths() {
  # shellcheck source=packaging/completion.bash
  source "$ROOT/packaging/completion.bash"
  mkdir -p "two words" data/byway/mods/rest
  touch two.byway
  expect_offers vectorize vec
  expect_offers "--seed --set --seconds" run town --se
  expect_offers "--seed --seeds" test --se
  expect_offers "crash crossroads" run cr
  expect_offers "reservation rest" town --mod res
  expect_offers "reservation rest" town --mod = res
  expect_offers "reservation rest" town --mod=res
  expect_offers two.byway run --save = two.
  expect_offers "new list enable disable" mod ""
  expect_offers speed_camera mod enable sp
  expect_offers two.byway run --save two.
  expect_offers "two words" run --stats two
  expect_offers "" run town --seconds ""
}

run_tests
