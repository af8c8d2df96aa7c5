#!/usr/bin/env bash
# Crashes as the command line shows them.
# shellcheck source=tests/cli/helpers.sh
source "$(dirname "$0")/helpers.sh"

# Writes shunt.lua: at 1 s, vehicle 2 is thrown into the back of vehicle 1, a semi-trailer. 3 is a cone, 4 is parked.
write_shunt() {
  cat >shunt.lua <<'END'
local map, traffic, physics = byway.map, byway.traffic, byway.physics
local west, east = map.node(0, 0, { edge = true }), map.node(400, 0, { edge = true })
local road = map.road(west, east)
traffic.spawn({ kind = "semi", from = { road = road, at = 0.3, direction = "forward" }, to = east, speed = 0 })
traffic.spawn({ from = { road = road, at = 0.2, direction = "forward" }, to = east, speed = 0 })
physics.place("cone", 95, -8)
traffic.park({ road = road, at = 0.7, direction = "backward" })
traffic.flow({ from = east, to = west, per_hour = 900 })
byway.every(0.1, function()
  for _, vehicle in ipairs(byway.time() == 1 and traffic.vehicles() or {}) do
    if vehicle.id == 2 then
      physics.take(vehicle, "crashed")
      physics.set_velocity(vehicle, 30, 0)
    end
  end
end)
END
}

test_standard_output_holds_only_the_summary() {
  write_shunt
  expect_exit 0 run shunt.lua --seconds 5 --json
  [[ $(wc -l <out) == 1 && $(<out) == \{*\} ]] || fail "there is more than the summary"
  expect_json collisions == 1
  expect_empty err
}

test_the_trace_follows_each_body_through_a_crash() {
  write_shunt
  expect_exit 0 run shunt.lua --seconds 5 --trace -
  awk -F, 'NF != 14 { exit 1 }' out || fail "a line is no row"
  local row
  for row in 0.5,1,semi,1,driving 0.5,2,car,0,driving 5.0,1,semi,0,free 5.0,1,semi,1,free 5.0,2,car,0,free \
    5.0,3,cone,0,free 5.0,4,car,0,parked; do
    grep -q "^$row," out || fail "there is no row $row"
  done
  [[ $(grep -c '^[0-9.]*,1,semi,1,' out) == $(grep -c '^[0-9.]*,3,cone,' out) ]] || fail "a step lacks a row"
}

test_all_that_stays_on_its_tracks_passes_the_audit() {
  need_shared tools/audit
  local seconds
  seconds=$(by_config 300 40)
  "$BYWAY" run crash --seconds "$seconds" --json --trace - 2>err | "$SHARED/tools/audit" "$seconds" >out ||
    fail "it fails the audit"
  expect_json removed == 0 err
}

test_a_run_saved_in_mid_crash_resumes_to_the_same_hash() {
  write_shunt
  expect_exit 0 run shunt.lua --seconds 80 --json
  local straight moment
  straight=$(json hash)
  for moment in 1.4 2.1 30; do
    expect_exit 0 run shunt.lua --seconds "$moment" --save crash.byway
    expect_exit 0 run crash.byway --seconds "$(awk "BEGIN { print 80 - $moment }")" --json
    expect_json hash == "$straight"
  done
}

run_tests
