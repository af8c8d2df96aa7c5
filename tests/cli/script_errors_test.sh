#!/usr/bin/env bash
# A mistake in a script gives one message with its file and line, and never a crash.
# shellcheck source=tests/cli/helpers.sh
source "$(dirname "$0")/helpers.sh"

# Usage: write_mistake LINE
# The line is the first of mistake.lua, after the crossroads is built.
write_mistake() {
  write_crossroads
  echo "require('cross') $1" >mistake.lua
}

# Usage: expect_stop TEXT LINE
expect_stop() {
  write_mistake "$2"
  expect_refusal 1 "$1" run mistake.lua --seconds 1
  expect_text err "mistake.lua:1"
}

# Usage: expect_driving_on TEXT LINE
expect_driving_on() {
  write_mistake "$2"
  expect_exit 1 run mistake.lua --vehicles 8 --seconds 60 --json
  expect_one_message "$1"
  expect_text err "mistake.lua:1"
  expect_json script_errors == 1
  expect_json arrived '>' 0
  expect_json collisions == 0
}

test_mistakes_in_lua_itself() {
  expect_stop "unexpected symbol" 'local x = = 1'
  expect_stop "no-break space" $'local x =\302\2401'
  expect_stop "arithmetic on a nil value" 'local x = 1 + ({}).y'
  expect_stop "unknown global 'byawy' (did you mean 'byway'?)" 'byawy.time()'
  expect_stop "unknown global 'os'" 'os.exit(0)'
  expect_stop "stack overflow" 'local function again() return 1 + again() end again()'
  expect_stop "no module 'absent'" 'require("absent")'
  expect_stop "requires itself" 'require("mistake")'
  expect_stop "plain" 'error("plain", 0)'
  expect_stop "table" 'error({})'
  expect_stop "yield" 'coroutine.yield()'
}

test_wrong_arguments_to_the_map() {
  expect_stop "did you mean 'road'?" 'map.raod(west, north)'
  expect_stop "bad argument #2 to 'node'" 'map.node(1)'
  expect_stop "finite" 'map.node(0 / 0, 0)'
  expect_stop "km of the origin" 'map.node(1e300, 0)'
  expect_stop "byway.Node expected, got nil" 'map.road(west, nil)'
  expect_stop "byway.Node expected, got byway.Road" 'map.road(west, road)'
  expect_stop "the same place" 'map.road(west, west)'
  expect_stop "km long" 'map.road(west, map.node(900000, 900000))'
  expect_stop "did you mean 'profile'?" 'map.road(west, north, { profil = "street" })'
  expect_stop "did you mean 'avenue'?" 'map.road(west, north, { profile = "avenu" })'
  expect_stop "'speed' must be" 'map.road(west, north, { speed = 0 / 0 })'
  expect_stop "'via' must be" 'map.road(west, north, { via = { 1, 2, 3 } })'
  expect_stop "each corner" 'map.road(west, north, { through = { 1, 2 } })'
  expect_stop "did you mean 'signals'?" 'map.junction(centre, "signal")'
  expect_stop "needs a radius" 'map.junction(centre, "roundabout", { radius = 2 })'
  expect_stop "did you mean 'radius'?" 'map.junction(centre, "roundabout", { raduis = 20 })'
  expect_stop "'radius' must be a number" 'map.junction(centre, "roundabout", { radius = "big" })'
  expect_stop "three corners" 'map.area({ { 0, 0 } }, { surface = "park" })'
  expect_stop "before the first road" 'map.driving_side("left")'
  expect_stop "only for reading" 'west.x = 3'
}

test_a_stale_handle() {
  expect_stop "no longer exists" 'map.remove(road) map.remove(road)'
  expect_stop "no longer exists" 'local lane = road.lanes[1] map.remove(road) print(lane.length)'
  expect_stop "no longer exists" 'map.remove(road) traffic.spawn({ from = road, to = east })'
}

test_wrong_arguments_to_traffic() {
  expect_stop "'to' is missing" 'traffic.spawn({ from = west })'
  expect_stop "'to' must be a node" 'traffic.spawn({ from = west, to = "east" })'
  expect_stop "unknown vehicle 'lory'" 'traffic.spawn({ from = west, to = east, kind = "lory" })'
  expect_stop "'per_hour' must be" 'traffic.flow({ from = west, to = east, per_hour = math.huge })'
  expect_stop "a mix is like" 'traffic.keep(5, { mix = { "car" } })'
  expect_stop "the count must be" 'traffic.keep(1e12)'
}

test_wrong_definitions() {
  expect_stop "'accelerate' is missing" 'define.driver("mine", {})'
  expect_stop "'accelerate' must be a function" 'define.driver("mine", { accelerate = 1 })'
  expect_stop "an id is made of" 'define.driver("my driver", { extends = "idm" })'
  expect_stop "unknown driver 'imd'" 'define.driver("mine", { extends = "imd" })'
  expect_stop "'length' must be" 'define.vehicle("car", { extends = "car", length = -4 })'
  expect_stop "more than the length" 'define.vehicle("car", { extends = "car", length = 2 })'
  expect_stop "#3366cc" 'define.surface("mine", { colour = "red" })'
  expect_stop "lanes" 'define.profile("mine", { lanes = {} })'
  expect_stop "did you mean 'driver'?" 'byway.definition("drivers", "idm")'
  expect_stop "'default' must be" 'byway.setting("mine", { default = {} })'
  expect_stop "from 0 to 1, not 5" 'byway.setting("mine", { default = 5, min = 0, max = 1 })'
  expect_stop "one of the 'choices'" 'byway.setting("mine", { default = "a", choices = { "b" } })'
  expect_stop "'headway' must be a number" 'define.driver("idm", { extends = "idm", params = { headway = "1 s" } })'
}

test_a_failing_driver_is_switched_off() {
  local driver='define.driver("idm", { extends = "idm", '
  expect_driving_on "nil value" "$driver accelerate = function(me) return me.sped + 1 end })"
  expect_driving_on "a number, not nil" "$driver accelerate = function() end })"
  expect_driving_on "a number, not NaN" "$driver accelerate = function() return 0 / 0 end })"
  expect_driving_on "a number, not string" "$driver accelerate = function() return '1' end })"
  expect_driving_on "plain" "$driver accelerate = function() error('plain', 0) end })"
  expect_driving_on "broken" "$driver vary = function() error('broken') end })"
}

test_a_failing_junction_rule_is_switched_off() {
  local name
  for name in yields build prepare update admit; do
    expect_driving_on "junction's $name is switched off" \
      "define.junction('mine', { $name = function() error('broken') end }) map.junction(centre, 'mine')"
  done
}

test_a_rule_cannot_change_what_is_calling_it() {
  local rule='map.junctions() define.junction("priority", { '
  local driver='define.driver("idm", { extends = "idm", '
  expect_driving_on "within a rule" "$rule prepare = function() map.remove(road) end })"
  expect_driving_on "within a rule" "$rule prepare = function() define.junction('mine', {}) end })"
  expect_driving_on "within a rule" "$rule update = function() map.road(west, north) end })"
  expect_driving_on "within a rule" "$driver vary = function() define.driver('mine', { extends = 'idm' }) end })"
  expect_driving_on "within a rule" "$driver accelerate = function() define.vehicle('mine', { extends = 'car' }) end })"
}

test_a_reckless_driver_still_touches_nobody() {
  write_mistake 'define.driver("idm", { extends = "idm", accelerate = function() return math.huge end })'
  expect_exit 0 run mistake.lua --vehicles 12 --seconds 60 --json
  expect_json collisions == 0
  expect_json arrived '>' 0
}

test_a_world_can_be_built_in_a_coroutine() {
  write_mistake 'coroutine.wrap(function() map.junction(centre, "roundabout") traffic.keep(8) end)()'
  expect_exit 0 run mistake.lua --json
  expect_json roundabouts == 1
  expect_json arrived '>' 0
}

test_a_script_cannot_put_a_key_in_the_summary_twice() {
  write_crossroads
  echo 'byway.on("summary", function(summary) summary.collisions = 7 end)' >>cross.lua
  expect_exit 1 run cross.lua --seconds 0 --json
  expect_one_message "'collisions' is one of byway's own keys"
  ! grep -q '"collisions":7' out || fail "the script's value is there"
}

run_tests
