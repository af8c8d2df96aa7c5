#!/usr/bin/env bash
# Real maps, against the figures that come with them in the shared folder.
# shellcheck source=tests/cli/helpers.sh
source "$(dirname "$0")/helpers.sh"

DIALECTS=$SHARED/data/dialects

# Usage: expect_dialect FILE KM
expect_dialect() {
  need_shared data/dialects
  expect_exit 0 run "$DIALECTS/$1" --seconds 5 --json
  expect_json drivable_km == "$2"
}

test_delft_flows_and_passes_the_audit() {
  need_shared data/towns/delft.osm.pbf
  expect_audit "$(by_config 600 30)" "$SHARED/data/towns/delft.osm.pbf" --vehicles 150
  local side kilometres signals roundabouts buildings
  read -r _ side kilometres signals roundabouts buildings < <(grep '^delft' "$SHARED/data/towns/facts.tsv")
  expect_json arrived '>=' "$(by_config 150 0)" err
  expect_json drivable_km '>= 0.98 *' "$kilometres" err
  expect_json drivable_km '<= 1.02 *' "$kilometres" err
  expect_json reachable_km '>=' 14 err
  expect_json driving_side == "$side" err
  expect_json signals == "$signals" err
  expect_json roundabouts == "$roundabouts" err
  expect_json buildings == "$buildings" err
}

test_every_way_of_writing_a_map_gives_the_same_figures() {
  local file
  for file in overpass_geom.osm ways_first.osm packed.osm.gz packed.osm.bz2; do
    expect_dialect "$file" 1.985
    expect_json driving_side == left
    expect_json signals == 4
    expect_json buildings == 36
  done
}

test_edits_made_in_josm_count() {
  expect_dialect josm_edited.osm 1.994
  expect_dialect josm_deleted.osm 0.514
  expect_json driving_side == left
  expect_json buildings == 0
}

test_a_map_with_no_street_says_so() {
  expect_dialect josm_tiny.osm 0
  expect_text err "no street"
}

test_no_road_spans_a_missing_node() {
  expect_dialect clipped.osm 0.633
  expect_json signals == 3
}

test_a_download_that_timed_out_is_reported() {
  expect_dialect overpass_partial.osm 1.896
  expect_text err "Query timed out"
  expect_refusal 1 "Query timed out" run "$DIALECTS/overpass_timeout.osm"
}

test_a_download_without_geometry_is_refused() {
  need_shared data/dialects
  expect_refusal 1 "no geometry" run "$DIALECTS/overpass_center.osm"
}

test_a_map_that_is_cut_short_is_refused() {
  need_shared data/dialects
  local file
  for file in towns/delft.osm.pbf dialects/{ways_first.osm,packed.osm.gz,packed.osm.bz2}; do
    head -c 3000 "$SHARED/data/$file" >"${file#*/}"
    expect_refusal 1 "${file#*/}" run "${file#*/}"
  done
}

test_an_imported_map_is_credited() {
  need_shared data/dialects
  expect_exit 0 run "$DIALECTS/ways_first.osm" --seconds 0
  expect_text out "© OpenStreetMap contributors"
}

run_tests
