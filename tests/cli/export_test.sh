#!/usr/bin/env bash
# Between a world and a GIS: what is exported, and land cover that is imported, lie where GDAL says.
# shellcheck source=tests/cli/helpers.sh
source "$(dirname "$0")/helpers.sh"

# Usage: expect_answer LAYER QUERY ANSWER
expect_answer() {
  local answer
  answer=$(ogr2ogr -f CSV /vsistdout/ "$(find . -name "$1.geojson")" -dialect SQLite -sql "$2" | tail -n +2 | tr -d '"\r' | xargs)
  [[ $answer == "$3" ]] || fail "$2: the answer is '$answer', not '$3'"
}

test_the_layers_of_an_imported_map_line_up() {
  cat >street.osm <<'END'
<osm><node id="1" lat="52" lon="4"/><node id="2" lat="52" lon="4.004"/>
<way id="7"><nd ref="1"/><nd ref="2"/><tag k="highway" v="primary"/><tag k="name" v="Lange &quot;Weg&quot;"/></way></osm>
END
  # In UTM zone 31. PROJ puts the lake's middle at 52.001 N, 4.001 E.
  printf 'ncols 3\nnrows 3\nxllcenter 568692.8\nyllcenter 5761598.5\ncellsize 24\n0 0 0 0 1 0 0 0 0\n' >lake.asc
  cat >world.lua <<'END'
local export, ground, map = require("ground.export"), byway.ground, byway.map
map.import("street.osm")
ground.import("lake.asc", { crs = "EPSG:32631", classes = { { value = 1, water = 1 } } })
local road = map.roads()[1]
byway.traffic.flow({ from = road.from, to = road.to, per_hour = 1200 })
byway.stats.start({ interval = 20 })
byway.every(59, function()
  local passed = 0
  for _, row in ipairs(byway.stats.roads()) do passed = passed + (row.forward and row.vehicles or 0) end
  print(passed)
  export.roads("roads.geojson")
  export.pollution("nox.geojson", "nox", { 0.5, 2 })
  ground.export("cover.geojson")
end)
END
  expect_exit 0 run world.lua --seconds 60 --set air=true --output layers
  (($(tail -n 1 err) > 5)) || fail "hardly any came by"
  expect_answer roads "select osm_id, forward_vehicles, length(name), round(ST_X(ST_EndPoint(geometry)), 6) from roads" \
    "7,$(tail -n 1 err),11,4.004"
  expect_answer cover "select min(ST_IsValid(geometry)), group_concat(distinct name),
    sum(name = 'water' and ST_Distance(ST_Centroid(geometry), MakePoint(4.001, 52.001)) < 2e-5) from
    (select * from cover order by value)" "1,grass,scrub,water,1"
  expect_answer nox "select min(ST_IsValid(geometry)), min(\"from\"), max(gas),
    max(ST_Intersects(geometry, MakePoint(4.002, 52))) from nox" "1,0.5,nox,1"
}

test_a_mistake_in_a_feature_leaves_the_old_file() {
  cat >world.lua <<'END'
local square = { outline = { { 0, 0 }, { 0, 111.195 }, { 111.195, 111.195 }, { 111.195, 0 } }, properties = { b = true, a = "\255" } }
byway.geo.write("own.geojson", { square })
assert(not pcall(byway.geo.write, "own.geojson", { square, { line = { { 1, 1 } } } }))
assert(not pcall(byway.geo.write, "../own.geojson", {}))
END
  expect_exit 0 run world.lua --seconds 0 --output layers
  expect_text layers/*/own.geojson '{"a":"�","b":true},"geometry":{"type":"Polygon","coordinates":[[[0,0],[0.001,0],[0.001,0.001],[0,0.001],[0,0]]]}}'
  [[ $(find layers -type f | wc -l) == 1 ]] || fail "a draft is left"
}

run_tests
