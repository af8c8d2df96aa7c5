#!/usr/bin/env bash
# 300 s, saved, loaded and run 300 s more, against 600 s straight.
# shellcheck source=tests/cli/helpers.sh
source "$(dirname "$0")/../cli/helpers.sh"

MIX=car=70,van=8,bus=4,articulated_bus=1,lorry=3,semi=2,tractor=1,moped=5,bicycle=6

expect_same_hash() {
  expect_exit 0 run "$@" --seconds 600 --json
  mv out straight
  expect_exit 0 run "$@" --seconds 300 --save half.byway
  expect_exit 0 run half.byway --seconds 300 --json
  expect_empty err
  [[ $(json hash) == "$(json hash straight)" ]] || fail "$*: the hash differs from the straight run's"
}

test_the_bundled_worlds() {
  local script
  for script in "$ROOT"/scripts/worlds/*.lua; do
    expect_same_hash "$(basename "$script" .lua)"
  done
  expect_same_hash town --vehicles 250 --mix "$MIX"
}

test_the_real_towns() {
  need_shared data/towns
  local map
  expect_same_hash "$SHARED/data/towns/delft.osm.pbf"
  for map in "$SHARED"/data/towns/*.osm.pbf; do
    expect_same_hash "$map" --vehicles 500 --mix "$MIX"
  done
}

test_saving_and_loading_again_and_again() {
  expect_exit 0 test "$ROOT/tests/soak/resuming.lua"
}

test_a_world_too_large_to_save_leaves_the_old_save() {
  expect_exit 0 run ring --seconds 0 --save kept.byway
  cp kept.byway before
  echo 'local text = ("x"):rep(1 << 20) for index = 1, 1600 do byway.storage[index] = text end' >hoard.lua
  expect_exit 1 run ring --mod hoard.lua --seconds 0 --save kept.byway
  expect_one_message "cannot write kept.byway: it would hold over 1536 MiB"
  cmp -s before kept.byway || fail "the old save has changed"
}

run_tests
