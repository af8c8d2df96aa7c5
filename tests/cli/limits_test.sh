#!/usr/bin/env bash
# A file past a limit is refused, with the limit named, in under 2 GB. The larger files are in tests/soak/limits.sh.
# shellcheck source=tests/cli/limit_helpers.sh
source "$(dirname "$0")/limit_helpers.sh"

test_a_file_that_is_too_large() {
  echo '<osm>' >map.osm
  truncate -s 2049M map.osm
  expect_refusal 1 "map.osm: the file is larger than the limit of 2048 MiB" run map.osm
  head -c 17M /dev/zero | tr '\0' ' ' >world.lua
  expect_refusal 1 "world.lua: a script is over the limit of 16 MiB" run world.lua
  truncate -s 65M data.csv
  echo 'byway.read("data.csv")' >world.lua
  expect_refusal 1 "data.csv: it is over the limit of 64 MiB" run world.lua
  convert -size 2x2 xc:red map.png
  truncate -s 17M map.pgw
  expect_refusal 1 "map.pgw: it is over the limit of 16 MiB" vectorize map.png -o -
}

test_a_file_that_unpacks_to_too_much() {
  local name
  for name in gzip_bomb bzip2_bomb pbf_bomb; do
    expect_world_refused "$name" "limit of 200 times its size"
  done
  expect_world_refused block "must be under 33554432"
  expect_world_refused save_size "may unpack to 1536 MiB"
}

test_a_file_that_nests_too_deeply() {
  expect_world_refused nesting "line 1: elements nest deeper than the limit of 32"
  expect_world_refused save_nesting "nested too deeply"
  convert -size 2x2 xc:red map.png
  cp nesting map.png.aux.xml
  expect_refusal 1 "map.png.aux.xml: elements nest deeper than the limit of 32" vectorize map.png -o -
  mkdir mine
  touch mine/init.lua
  printf 'return %s\n' "$(printf '{%.0s' {1..300})" | tee world.lua >mine/mod.lua
  expect_refusal 1 "world.lua: it nests deeper" run world.lua
  expect_refusal 1 "mod.lua: it nests deeper" run ring --mod mine
}

test_a_place_that_is_too_far() {
  echo '<osm><node id="7" lat="90.1" lon="0"/></osm>' >map.osm
  expect_refusal 1 "node 7 is off the globe" run map.osm
  echo 'byway.map.node(1000001, 0)' >world.lua
  expect_refusal 1 "not within 1000 km" run world.lua
  echo 'byway.map.road(byway.map.node(0, 0), byway.map.node(50001, 0))' >world.lua
  expect_refusal 1 "at most 50 km long" run world.lua
}

test_a_stretch_to_a_misplaced_node_is_left_out() {
  echo '<osm><way id="1"><nd lat="0" lon="0"/><nd lat="0" lon="1"/><tag k="highway" v="primary"/></way></osm>' >map.osm
  expect_exit 0 run map.osm --seconds 0
  expect_text err "skipped roads that cannot be built: a road can be at most 50 km long"
}

test_a_map_with_too_much_in_it() {
  expect_world_refused markup "longer than the limit of 1 MiB"
  expect_world_refused list "limit of 4000000 numbers"
  expect_world_refused members "limit of 2000000 members"
  expect_world_refused kilometres "limit of 50000 km"
  expect_world_refused outlines "limit of 16000000 points in multipolygons"
  expect_world_refused crowding "limit of 100 streets lie in one place"
  expect_world_refused scribble "limit of 1000 points of streets lie in one place, on or beside way 1"
}

test_a_coast_in_too_many_pieces_has_no_sea() {
  write_oversized shores
  expect_exit 0 run ./shores --seconds 0
  expect_text err "skipped seas whose coast is in too many pieces"
}

test_an_image_that_is_too_large() {
  local name
  for name in png_side png_cells tiff_side; do
    expect_raster_refused "$name" "a million a side, and 40 billion in all"
  done
  expect_raster_refused png_interlaced "too large for an interlaced PNG"
  expect_raster_refused tiff_tiles "over 1 GiB"
  expect_refusal 2 "limit of 8192 pixels" run ring --size 4097x100 --scale 2 --screenshot large.png
}

# Usage: expect_count_refused TEXT CALL, where the call is made for each x and y of a grid until it fails.
expect_count_refused() {
  cat >many.lua <<END
local roads = {}
for y = 0, 667 do roads[y] = byway.map.road(byway.map.node(0, 30 * y), byway.map.node(1000, 30 * y)) end
local made = 0
byway.every(0.1, function()
  for _ = 1, 5000 do
    local x, y, road = 40 + 6 * (made % 150), 30 * (made // 150), roads[made // 150]
    $2
    made = made + 1
  end
  print(made .. " fit")
end)
END
  expect_exit 1 run many.lua --seconds 2.2
  expect_one_message "$1"
  expect_text err "100000 fit"
}

test_a_world_with_too_much_in_it() {
  [[ $CONFIG == release ]] || return 0
  expect_count_refused "no more than 100000 props" 'byway.physics.place("cone", x, y + 15)'
  expect_count_refused "at most 100000 trees" 'byway.birds.plant(x, y + 15)'
  expect_count_refused "no more than 100000 can walk" 'byway.walking.start({ from = { x, y + 4 }, to = { 990, y + 4 } })'
  expect_count_refused "no more than 100000 vehicles can be parked" 'byway.traffic.park({ road = road, at = x / 1000 })'
}

test_too_many_mods() {
  local number mods=()
  for number in {1..255}; do
    touch "mod_$number.lua"
    mods+=(--mod "mod_$number.lua")
  done
  expect_refusal 1 "no more than 256 mods" run ring "${mods[@]}"
  mkdir needy
  touch needy/init.lua
  echo "return { name = 'needy', version = '1.0', dependencies = { $(printf '"mod_%d", ' {1..17}) } }" >needy/mod.lua
  expect_refusal 1 "no more than 16 dependencies" run ring --mod needy
}

test_far_more_vehicles_than_fit_fill_the_streets_and_no_more() {
  expect_exit 0 run ring --vehicles 1000000 --seconds 5 --json
  (($(json spawned) > 10 && $(json spawned) < 100)) || fail "the ring of 230 m is not just full"
}

test_a_straight_of_ten_kilometres_is_cut_into_roads_of_one() {
  write_oversized desert
  expect_exit 0 run ./desert --seconds 0 --vehicles 0 --json
  expect_json roads '>=' 27
  expect_json reachable_km '>' 29.9
}

test_a_vast_building_is_no_burden() {
  write_oversized vast_building
  echo 'byway.every(0.5, function() byway.physics.take(byway.traffic.vehicles()[1]) end)' >free.lua
  expect_exit 0 run ./vast_building --seconds 0.9 --mod free.lua
}

test_a_save_of_long_roads_opens_again() {
  echo 'for x = 0, 2e5, 4e4 do byway.map.road(byway.map.node(x, 0), byway.map.node(x + 35000, 35000)) end' >long.lua
  expect_exit 0 run long.lua --seconds 0 --save long.byway
  expect_exit 0 run long.byway --seconds 0
}

run_tests
