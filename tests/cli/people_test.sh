#!/usr/bin/env bash
# People and the night, from the command line.
# shellcheck source=tests/cli/helpers.sh
source "$(dirname "$0")/helpers.sh"

write_village() {
  cat >village.lua <<'END'
local map, buildings = byway.map, require("buildings")
require("people").keep(byway.setting("population", { default = 30 }))
local corner, street = map.node(0, 0), { profile = "parking_street" }
local homes, works = map.road(map.node(-200, 0), corner, street), map.road(corner, map.node(150, 150), street)
buildings.grow({ { road = homes, style = "houses" }, { road = works, style = "offices" } })
END
}

test_vehicles_replace_the_people_of_a_world_but_not_those_asked_for() {
  write_village
  expect_exit 0 run village.lua --seconds 0 --json
  expect_json residents == 30
  expect_exit 0 run village.lua --seconds 2 --vehicles 3 --json
  [[ -z $(json residents) ]] || fail "the world kept its people"
  expect_exit 0 run village.lua --seconds 2 --vehicles 3 --set population=10 --json
  expect_json residents == 10
}

test_settings_change_the_people_and_the_hour_of_a_save() {
  write_village
  expect_exit 0 run village.lua --set hour=3 --seconds 1 --save night.byway --json
  expect_json at_home == 30
  expect_exit 0 run night.byway --set population=12 --seconds 2 --json
  expect_json residents == 12
  expect_exit 0 run night.byway --set hour=14 --seconds 700 --json
  expect_json residents == 30
  expect_json at_home '<' 5
}

test_a_car_that_parks_has_arrived_among_its_kind() {
  cat >errand.lua <<'END'
local map, parking = byway.map, byway.parking
map.road(map.node(0, 0), map.node(200, 0), { profile = "parking_street" })
parking.send(parking.place({ x = 30, y = -4 }), 120, -4)
END
  expect_exit 0 run errand.lua --seconds 90 --json
  expect_json arrived == 1
  expect_json car == 1
}

# Usage: brightness FILE
brightness() {
  convert "$1" -colorspace Gray -format '%[fx:round(100*mean)]' info:
}

test_the_night_is_dark_and_changes_nothing_but_the_picture() {
  write_village
  local shot=(run village.lua --set hour=22 --seconds 1 --size 320x200 --json --screenshot) hash
  expect_exit 0 "${shot[@]}" dark.png
  hash=$(json hash)
  expect_exit 0 "${shot[@]}" light.png --set night=false
  expect_json hash == "$hash"
  (($(brightness dark.png) < $(brightness light.png) * 2 / 3)) || fail "the night is not dark"
}

run_tests
