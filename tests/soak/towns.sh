#!/usr/bin/env bash
# An hour of cars in each real town: nobody is removed or starved, enough arrive, and the first ten minutes pass the audit.
# shellcheck source=tests/cli/helpers.sh
source "$(dirname "$0")/../cli/helpers.sh"

# Usage: check_town NAME VEHICLES LEAST_ARRIVED LEAST_REACHABLE_KM
check_town() {
  need_shared "data/towns/$1.osm.pbf"
  local run=("$SHARED/data/towns/$1.osm.pbf" --vehicles "$2" --seed "${SEED:-1}")
  expect_exit 0 run "${run[@]}" --seconds 3600 --json
  echo "$1: $(json arrived) arrived, $(json diverted) diverted, longest wait $(json longest_wait) s," \
    "$(json reachable_km) km reachable"
  expect_json removed == 0
  expect_json collisions == 0
  expect_json longest_wait '<' 300
  expect_json arrived '>=' "$3"
  expect_json reachable_km '>=' "$4"
  expect_audit 600 "${run[@]}"
}

test_delft() { check_town delft 150 1200 15; }
test_london() { check_town london 300 1400 43; }
test_chiangmai() { check_town chiangmai 700 2900 73; }
test_monaco() { check_town monaco 600 2000 235; }
test_portland() { check_town portland 2000 5000 590; }

run_tests
