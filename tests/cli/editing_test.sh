#!/usr/bin/env bash
# Editing in a real window, with a pointer and keys.
# shellcheck source=tests/cli/window_helpers.sh
source "$(dirname "$0")/window_helpers.sh"

write_street() {
  cat >street.lua <<'END'
local west, east = byway.map.node(-150, 0, { edge = true }), byway.map.node(150, 0, { edge = true })
byway.map.describe({ title = "Busy street" })
byway.map.road(west, east)
byway.traffic.flow({ from = west, to = east, per_hour = 900, even = true })
byway.traffic.flow({ from = east, to = west, per_hour = 900, even = true })
END
}

# In place of the usual one: prints the state of the map in every frame, and how many have been seen on a roundabout.
write_probe() {
  cat >probe.lua <<'END'
local map, seen, users = byway.map, {}, 0
byway.define.widget("probe", {
  update = function()
    local rule = "none"
    for _, junction in ipairs(map.junctions()) do
      rule = #junction.arms == 4 and junction.kind or rule
    end
    for _, vehicle in ipairs(byway.traffic.vehicles()) do
      if rule == "roundabout" and vehicle.turn and math.abs(vehicle.y) > 10 and not seen[vehicle] then
        seen[vehicle], users = true, users + 1
      end
    end
    local totals, state = byway.traffic.totals(), "probe map=x%s roads=%d rule=%s users=%d on_road=%d lost=%d end"
    local lost = totals.removed + totals.diverted + totals.collisions
    print(state:format(map.fingerprint(), #map.roads(), rule, users, totals.on_road, lost))
  end,
})
END
}

click() {
  xdotool mousemove --window "$window" "$1" "$2"
  wait_for_frames 2
  xdotool click 1
  wait_for_frames 2
}

press() {
  xdotool key "$@"
  wait_for_frames 2
}

# At 3 pixels to a metre, with the origin at 520, 240.
open_street() {
  WORLD=$1 open_window --size 720x480 --view -53.33,0,240
}

test_a_curved_road_and_a_roundabout_are_built_under_traffic_undone_redone_and_saved() {
  write_street
  open_street street.lua
  press bracketright bracketright bracketright bracketright
  wait_for shows on_road 'v >= 8'
  local first built
  first=$(probe map)

  press r Tab
  click 500 100
  click 600 240
  click 500 380
  press Escape
  wait_for shows rule 'v == "priority"'
  shows roads 'v == 4' || fail "the crossing did not split both roads"

  press j
  click 550 240
  click 300 121
  wait_for shows rule 'v == "roundabout"'
  wait_for shows users 'v >= 4'
  built=$(probe map)

  press ctrl+z ctrl+z
  wait_for shows map "v == \"$first\""
  press ctrl+y ctrl+y
  wait_for shows map "v == \"$built\""
  shows lost 'v == 0' || fail "vehicles were lost"

  enter ctrl+s "$PWD/built"
  wait_for test -s built.byway
  close_window
  open_street built.byway
  shows map "v == \"$built\"" || fail "the save holds another map"
  close_window
}

test_gravel_lies_only_where_somebody_has_yet_to_drive() {
  cat >removal.lua <<'END'
local map = byway.map
local west, fork, east, north = map.node(-400, 0), map.node(0, 0), map.node(200, 0), map.node(0, 200)
local road, spur = map.road(west, fork), map.road(fork, north)
map.road(fork, east)
byway.traffic.spawn({ kind = "tractor", from = { road = road, at = 0.1, direction = "forward" }, to = east })
byway.every(1, function()
  if road.exists and byway.time() > 0.5 then
    map.edit("Both", function() map.remove(road) map.remove(spur) end)
  end
end)
END
  local shot=(run removal.lua --size 480x300 --seconds 10 --screenshot) gravel='#b8ae9c'
  expect_exit 0 "${shot[@]}" road.png --view '-200,0,100'
  has_colour road.png "$gravel" || fail "the tractor has no gravel to drive on"
  expect_exit 0 "${shot[@]}" spur.png --view '0,100,100'
  ! has_colour spur.png "$gravel" || fail "the spur is still there"
  expect_exit 0 "${shot[@]}" turn.png --view '2,10,3'
  ! has_colour turn.png "$gravel" || fail "the turn into the spur is still there"
  expect_exit 0 run removal.lua --seconds 10 --save removal.byway
  shot=(run removal.byway --size 480x300 --seconds 0 --screenshot)
  expect_exit 0 "${shot[@]}" road.png --view '-200,0,100'
  has_colour road.png "$gravel" || fail "the tractor's gravel is not in the save"
  expect_exit 0 "${shot[@]}" spur.png --view '0,100,100'
  ! has_colour spur.png "$gravel" || fail "the spur is back in the save"
}

run_tests
