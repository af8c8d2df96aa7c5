#!/usr/bin/env bash
# Buses, trams, trains and boats for a quarter of an hour, in the bundled worlds and on real maps.
# shellcheck source=tests/cli/helpers.sh
source "$(dirname "$0")/../cli/helpers.sh"

# Usage: check_world "KIND..." ARGUMENT...
check_world() {
  local kind
  expect_audit 900 "${@:2}" --seed "${SEED:-1}"
  echo "${2##*/}: $(json arrived err) arrived, longest wait $(json longest_wait err) s"
  expect_json longest_wait '<' 300 err
  for kind in $1; do
    expect_json "$kind" '>=' 4 err
  done
}

# Usage: check_import FILE KIND VEHICLES
check_import() {
  need_shared "data/$1"
  check_world "$2" "$SHARED/data/$1" --mod "$ROOT/tests/soak/longest_line.lua" --set "kind=$2" --set "cars=$3"
}

test_level_crossing() { check_world "train boat" level_crossing; }
test_level_crossing_on_the_left() { check_world "train boat" level_crossing --set driving_side=left; }
test_town() { check_world "train boat" town; }
test_trams_in_the_street() { check_world tram "$ROOT/tests/soak/tram_street.lua"; }
test_trams_in_delft() { check_import towns/delft.osm.pbf tram 150; }
test_boats_in_delft() { check_import towns/delft.osm.pbf boat 150; }
test_trains_in_monaco() { check_import towns/monaco.osm.pbf train 100; }
test_light_rail_in_tempe() { check_import junctions/tempe_light_rail.osm tram 20; }

run_tests
