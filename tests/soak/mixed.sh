#!/usr/bin/env bash
# Every kind of vehicle together: nothing overlaps, each kind arrives, and nobody is removed or waits five minutes.
# shellcheck source=tests/cli/helpers.sh
source "$(dirname "$0")/../cli/helpers.sh"

EVERY_KIND=car=55,van=10,bus=4,articulated_bus=1,lorry=3,semi=1,tractor=1,moped=10,bicycle=15
MOPEDS=moped=75,car=20,bus=2,bicycle=3

# Usage: check_mix WORLD [OPTION...]
check_mix() {
  need_shared tools/audit
  "$BYWAY" run "$@" --seed "${SEED:-1}" --seconds 900 --json --trace - 2>err |
    "$SHARED/tools/audit" 900 >out || fail "$1 fails the audit"
  echo "$(basename "$1"): $(json arrived err) arrived, longest wait $(json longest_wait err) s"
  expect_json collisions == 0 err
  expect_json removed == 0 err
  expect_json longest_wait '<' 300 err
  ! grep -q '"arrived_by_kind":{[^}]*:0[,}]' err || fail "in $1 some kind never arrives"
}

# Usage: check_town NAME VEHICLES MIX
check_town() {
  need_shared "data/towns/$1.osm.pbf"
  check_mix "$SHARED/data/towns/$1.osm.pbf" --vehicles "$2" --mix "$3"
}

test_swing() { check_mix swing; }
test_cycle_city() { check_mix cycle_city; }
test_saigon() { check_mix saigon; }
test_country_lane() { check_mix country_lane; }
test_parked_street() { check_mix parked_street; }
test_tractor() { check_mix tractor; }
test_london() { check_town london 300 "$EVERY_KIND"; }
test_monaco() { check_town monaco 600 "$EVERY_KIND"; }
test_chiangmai() { check_town chiangmai 1500 "$MOPEDS"; }
test_chiangmai_on_more_seeds() {
  for SEED in 2 3 4; do
    test_chiangmai
  done
}

run_tests
