-- A vehicle of each kind that vehicle_picture_test.c looks at, each on a road of its own.
local define, map = byway.define, byway.map

define.look("wheels", {
  parts = function(size)
    local wheel = { { size.wheelbase - 0.6, 0.725 }, { size.wheelbase + 0.6, 0.825 } }
    return {
      { box = { { -3, -3 }, { 6, 3 } }, colour = "#000000" },
      { box = wheel, colour = "#0000ff", steers = true, mirror = true },
    }
  end,
})
define.vehicle("wheels", { extends = "car", look = "wheels" })

define.look("dot", {
  parts = function()
    return { { line = { { 0, 0 } }, width = 0.2, colour = "#0000ff" } }
  end,
})
local trailers = {}
for index = 1, 6 do
  trailers[index] = { length = 2, width = 1.5, rear_overhang = 0.8, hitch = -1, drawbar = 2, look = "dot" }
end
define.vehicle("baggage", { extends = "car", trailers = trailers })

for index, kind in ipairs({ "wheels", "semi", "baggage", "articulated_bus" }) do
  local east = map.node(400, 100 * index, { edge = true })
  local road = map.road(map.node(0, 100 * index, { edge = true }), east)
  byway.traffic.spawn({ kind = kind, from = { road = road, at = 0.2, direction = "forward" }, to = east, speed = 0 })
end
