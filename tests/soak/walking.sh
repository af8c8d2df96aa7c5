#!/usr/bin/env bash
# A quarter of an hour with walkers: nothing touches them, nobody is removed or stranded, and neither side starves.
# shellcheck source=tests/cli/helpers.sh
source "$(dirname "$0")/../cli/helpers.sh"

# Usage: check_walkers LEAST_WALKS WORLD [FLAG...]
check_walkers() {
  expect_audit 900 "${@:2}" --seed "${SEED:-1}"
  expect_json longest_wait '<' 300 err
  expect_json walks '>=' "$1" err
  expect_json walks_stranded == 0 err
  expect_json longest_kerb_wait '<' 300 err
}

test_town() { check_walkers 400 town; }

test_delft() {
  need_shared data/towns/delft.osm.pbf
  check_walkers 2000 "$SHARED/data/towns/delft.osm.pbf" --set walkers=1000
}

run_tests
