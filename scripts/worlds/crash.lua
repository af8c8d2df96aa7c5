-- Somewhere to drive badly, with road works, things to knock over, and now and then a joyrider.
-- Press T and click a vehicle.
local map, physics, traffic = byway.map, byway.physics, byway.traffic

local vehicles = byway.setting("traffic", { default = 28, min = 0, max = 120, about = "Vehicles on random trips." })
local joyriders = byway.setting("joyriders", { default = 120, min = 0, max = 600, about = "An hour." })

local EAST, NORTH = 170, 95 -- from the middle to the ring
local KERB_LANE = -4.8 -- the y of the avenue's eastbound one, driving on the right

map.describe({ title = "Crash", view = { -130, -80, 130, 70 } })

local centre = map.node(0, 0)
local west, east, south, north = map.node(-EAST, 0), map.node(EAST, 0), map.node(0, -NORTH), map.node(0, NORTH)
local west_arm = map.road(west, centre, { profile = "avenue" })
local east_arm = map.road(centre, east, { profile = "avenue" })
local south_arm, north_arm = map.road(south, centre), map.road(centre, north)
map.junction(centre, "signals")
for _, quarter in ipairs({
  { west, north, -1, 1 },
  { east, north, 1, 1 },
  { west, south, -1, -1 },
  { east, south, 1, -1 },
}) do
  local x, y = quarter[3] * EAST, quarter[4] * NORTH
  map.road(quarter[1], quarter[2], { through = { { x, 0.65 * y }, { 0.8 * x, y } } })
end

---@param west_x number
---@param south_y number
---@param east_x number
---@param north_y number
---@param options byway.AreaOptions
local function plot(west_x, south_y, east_x, north_y, options)
  map.area({ { west_x, south_y }, { east_x, south_y }, { east_x, north_y }, { west_x, north_y } }, options)
end

for _, x in ipairs({ -128, -90, -52, 18, 56, 94 }) do
  plot(x, 16, x + 32, 32, { surface = "building", height = 9 })
  plot(x, 62, x + 32, 80, { surface = "building", height = 7 })
end
plot(18, -34, 62, -16, { surface = "building", height = 12 })
plot(18, -80, 135, -44, { surface = "grass" })

-- The yard: a slalom, ten barrels set up like skittles, and a wall of barriers.
plot(-135, -78, -14, -14, { surface = "car_park" })
for x = -120, -36, 12 do
  physics.place("cone", x, -28)
end
for row = 0, 3 do
  for place = 0, row do
    physics.place("barrel", -96 - 1.1 * row, -52 + 1.1 * (place - row / 2))
  end
end
for y = -60, -44, 2.1 do
  physics.place("barrier", -122, y, { heading = math.pi / 2 })
end

-- Roadworks close one lane of the avenue: a taper of cones, then barriers.
local side = map.driving_side() == "left" and -1 or 1
for cone = 0, 5 do
  physics.place("cone", 68 + 3 * cone, side * (KERB_LANE - 1.2 + 0.44 * cone))
end
for x = 87, 99, 2.4 do
  physics.place("barrier", x, side * (KERB_LANE + 1))
end
physics.place("barrel", 102, side * KERB_LANE)

traffic.keep(vehicles, { mix = { car = 76, van = 12, bus = 3, lorry = 3, semi = 2, moped = 4 } })
-- The side street is kept busy, so that one who runs the red light has something to hit.
for _, way in ipairs({ { south_arm, north_arm, "forward" }, { north_arm, south_arm, "backward" } }) do
  local from, to = { road = way[1], direction = way[3] }, { road = way[2], direction = way[3] }
  traffic.flow({ from = from, to = to, per_hour = 250, name = "across, " .. way[3] })
end
traffic.flow({
  kind = "joyrider",
  from = { road = east_arm, at = 0.9, direction = "backward" },
  to = { road = west_arm, at = 0.2, direction = "backward" },
  per_hour = joyriders,
  even = true,
  name = "joyriders",
})
