#!/usr/bin/env bash
# The default town flows, with nothing overlapping and nobody removed.
# shellcheck source=tests/cli/helpers.sh
source "$(dirname "$0")/helpers.sh"

MIXED=(town --vehicles 150 --mix "car=85,bus=5,bicycle=10")

test_mixed_traffic_passes_the_audit() {
  expect_audit "$(by_config 600 60)" "${MIXED[@]}"
}

test_nobody_is_removed_on_other_seeds() {
  local seed
  for seed in $(by_config "2 3 4" 2); do
    expect_exit 0 run "${MIXED[@]}" --seed "$seed" --seconds "$(by_config 600 60)" --json
    expect_json removed == 0
    expect_json collisions == 0
  done
}

test_mixed_traffic_passes_the_audit_on_the_left() {
  expect_audit "$(by_config 600 60)" "${MIXED[@]}" --set driving_side=left
  expect_json driving_side == left err
}

test_its_own_traffic_passes_the_audit() {
  expect_audit "$(by_config 120 20)" town
}

test_it_is_busy_from_the_first_frame() {
  expect_exit 0 run town --seconds 0 --trace -
  [[ $(cut -d, -f3 out | sort -u | xargs) == "bicycle bus car kind van" ]] || fail "a kind is missing"
  expect_exit 0 run town --seconds 0 --set traffic=40 --json
  expect_json on_road == 40
  expect_json reachable_km == "$(json drivable_km)"
  expect_json roundabouts '>=' 1
  expect_json signals '>=' 3
}

test_the_layout_is_the_same_for_every_seed() {
  local seed
  for seed in 1 2; do
    expect_exit 0 run town --seconds 0 --set traffic=0 --set population=0 --set walkers=0 --seed "$seed" \
      --set birds=false --size 640x480 --screenshot "$seed.png"
  done
  cmp -s 1.png 2.png || fail "the layouts differ"
}

# The town keeps its own account of the land; this asks the map where the roads really run.
test_no_building_stands_on_a_street() {
  cat >clear_test.lua <<'END'
byway.test("buildings keep clear", function(sim)
  local roofs, shapes = require("town.roofs"), require("town.shapes")
  local flat, corners = roofs.flat, {}
  function roofs.flat(frame, length, width, options)
    table.move(shapes.rectangle(frame, length, width), 1, 4, #corners + 1, corners)
    flat(frame, length, width, options)
  end
  sim.open("town")
  assert(#corners > 2000)
  for _, road in ipairs(byway.map.roads()) do
    local x, y = road:point(0.5)
    local reach = road.length / 2 + road.width
    for _, corner in ipairs(corners) do
      if math.abs(corner[1] - x) < reach and math.abs(corner[2] - y) < reach then
        assert(road:distance_to(corner[1], corner[2]) >= road.width / 2 - 0.1, "a building stands on " .. road.name)
      end
    end
  end
end)
END
  expect_exit 0 test clear_test.lua
}

run_tests
