#!/usr/bin/env bash
# Birds in the town and the forest, from the command line.
# shellcheck source=tests/cli/helpers.sh
source "$(dirname "$0")/helpers.sh"

test_the_towns_birds_leave_its_traffic_as_it_was() {
  expect_exit 0 run town --seconds "$(by_config 15 3)" --trace with.csv
  expect_exit 0 run town --seconds "$(by_config 15 3)" --trace without.csv --set birds=false
  cmp -s with.csv without.csv || fail "the traffic differs"
}

test_the_forest_shows_its_octree_and_its_leaders() {
  local switch
  for switch in orbit octree leaders; do
    expect_exit 0 run forest --seconds 2 --set birds=200 --set "$switch=true" --size 320x180 --screenshot "$switch.png"
  done
  cmp -s orbit.png octree.png && fail "no octree is shown"
  cmp -s orbit.png leaders.png && fail "no leaders are shown"
  [[ $(convert orbit.png -format '%[fx:p{300,5}.b > p{300,5}.r && p{160,175}.g > p{160,175}.b]' info:) == 1 ]] ||
    fail "there is no blue sky over green ground"
}

run_tests
