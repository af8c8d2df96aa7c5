#!/usr/bin/env bash
# Cars that park: every manoeuvre passes the audit, nobody is removed or towed, and edits strand nobody.
# shellcheck source=tests/cli/helpers.sh
source "$(dirname "$0")/../cli/helpers.sh"

SCENARIOS=$(cd "$(dirname "$0")/../scenarios" && pwd)

# Usage: check_parking WORLD [OPTION...]
check_parking() {
  expect_audit 900 "$@" --seed "${SEED:-1}"
  echo "$(basename "$1") ${*:2}: $(json parkings err) parkings, longest wait $(json longest_wait err) s"
  expect_json longest_wait '<' 300 err
  expect_json parkings '>' 50 err
  expect_json towed == 0 err
}

mean_search() {
  expect_exit 0 run parking --seconds 1800 --json "$@"
  awk -v metres="$(json search_distance)" -v count="$(json parkings)" 'BEGIN { printf "%.0f", metres / count }'
}

test_parking() { check_parking parking; }
test_parking_on_the_left() { check_parking parking --set driving_side=left; }
test_parking_that_is_scarce() { check_parking parking --set supply=0.5; }

test_delft() {
  need_shared data/towns/delft.osm.pbf
  echo 'require("parking.errands").keep({ cars = 1000, stay = 2400 })
    byway.on("summary", function(summary) summary.parking = byway.parking.totals() end)' >errands.lua
  check_parking "$SHARED/data/towns/delft.osm.pbf" --mod errands.lua
}

test_halving_the_parking_lengthens_the_search() {
  local whole half
  whole=$(mean_search) half=$(mean_search --set supply=0.5)
  echo "mean search: $whole m, and $half m with half the spots"
  ((half > whole)) || fail "the search is no longer"
}

test_random_edits() { expect_exit 0 test "$SCENARIOS/parking_in_full.lua"; }

run_tests
