-- Long vehicles at tight corners: they take a wide line, wait until there is room for it, and others hold back.
local map, traffic = byway.map, byway.traffic

local EDGE = { edge = true }

local cars = byway.setting("cars", { default = 130, min = 0, max = 600, about = "An hour, from each road." })
local long = byway.setting("long", { default = 45, min = 0, max = 200, about = "Long vehicles an hour, likewise." })

local centre, corner, depot = map.node(0, 0), map.node(0, 95), map.node(120, 0)
local ends = {
  map.node(-190, 0, EDGE),
  map.node(0, -150, EDGE),
  map.node(150, 95, EDGE),
  map.node(120, -150, EDGE),
  map.node(270, 0, EDGE),
}
local high_road = map.road(ends[1], centre, { name = "High Road" })
local link = map.road(centre, depot, { name = "High Road" })
map.road(depot, ends[5], { name = "High Road" })
local station_road = map.road(ends[2], centre, { name = "Station Road" })
map.road(centre, corner, { name = "Mill Corner" })
map.road(corner, ends[3], { name = "Mill Corner" })
map.road(ends[4], depot, { name = "Depot Lane", rank = 5 })
map.junction(centre, "signals")
map.describe({ title = "Swing", view = { -60, -45, 160, 115 } })

local LONG_MIX = { bus = 3, articulated_bus = 2, lorry = 2, semi = 2, tractor_and_trailer = 1 }
for _, from in ipairs(ends) do
  for _, to in ipairs(ends) do
    if from ~= to then
      traffic.flow({ from = from, to = to, per_hour = cars / (#ends - 1), mix = { car = 9, van = 1 } })
      traffic.flow({ from = from, to = to, per_hour = long / (#ends - 1), mix = LONG_MIX })
    end
  end
end

traffic.spawn({ kind = "semi", from = { road = high_road, at = 0.7, direction = "forward" }, to = ends[2] })
traffic.spawn({
  kind = "articulated_bus",
  from = { road = station_road, at = 0.6, direction = "forward" },
  to = ends[3],
})
traffic.spawn({ kind = "bus", from = { road = link, at = 0.5, direction = "forward" }, to = ends[4] })
traffic.spawn({ from = { road = link, at = 0.6, direction = "backward" }, to = ends[1] })
