#!/usr/bin/env bash
# A whole day of commuters, and the morning peak of a real town.
# shellcheck source=tests/cli/helpers.sh
source "$(dirname "$0")/../cli/helpers.sh"

WATCHER=$(realpath "$(dirname "$0")/commuting.lua")

test_a_whole_day() {
  expect_exit 0 run commute --set hour=3 --seconds 86400 --seed "${SEED:-1}" --mod "$WATCHER" --json
  cat out
  local key
  for key in residents left_home reached_work came_home at_home; do
    expect_json "$key" == 2000
  done
  for key in counts_changed spots_shared removed collisions cross_country; do
    expect_json "$key" == 0
  done
  expect_json own_cars '>' 500
  expect_json morning_peak '>' $((3 * $(json between_peaks)))
  expect_json evening_peak '>' $((3 * $(json between_peaks)))
}

test_the_morning_peak_passes_the_audit() {
  expect_audit 900 commute --seed "${SEED:-1}"
  expect_json longest_wait '<' 300 err
}

test_delft_passes_the_audit_in_the_morning_peak() {
  need_shared data/towns/delft.osm.pbf
  expect_audit 900 "$SHARED/data/towns/delft.osm.pbf" --set population=1000 --seed "${SEED:-1}"
  expect_json residents == 1000 err
  expect_json longest_wait '<' 300 err
}

run_tests
