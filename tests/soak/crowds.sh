#!/usr/bin/env bash
# Three times the cars of towns.sh: nothing overlaps, hardly anybody is removed, and the flow does not die away.
# shellcheck source=tests/cli/helpers.sh
source "$(dirname "$0")/../cli/helpers.sh"

# Usage: check_crowd NAME VEHICLES
check_crowd() {
  need_shared tools/audit
  need_shared "data/towns/$1.osm.pbf"
  "$BYWAY" run "$SHARED/data/towns/$1.osm.pbf" --vehicles "$2" --seed "${SEED:-1}" --seconds 3600 --json \
    --stats stats --interval 600 --trace - 2>err | "$SHARED/tools/audit" 3600 >out || fail "$1 fails the audit"
  local last busiest
  last=$(tail -n 1 stats/trips.csv | cut -d, -f5)
  busiest=$(tail -n +2 stats/trips.csv | cut -d, -f5 | sort -n | tail -n 1)
  echo "$1: $(json arrived err) arrived, $(json removed err) removed, $last in the last ten minutes, $busiest at most"
  expect_json collisions == 0 err
  expect_json removed '<' "$(($(json spawned err) / 100))" err
  ((2 * last >= busiest)) || fail "the flow fell from $busiest to $last"
}

test_delft() { check_crowd delft 450; }
test_london() { check_crowd london 900; }
test_chiangmai() { check_crowd chiangmai 2100; }
test_monaco() { check_crowd monaco 1800; }

run_tests
