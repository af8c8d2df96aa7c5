-- Trains close a busy road, and boats take turns under its bridge.
local transit = require("transit")

local map, traffic = byway.map, byway.traffic

local flow = byway.setting("flow", { default = 450, min = 0, max = 1200, about = "Vehicles an hour, each way." })
local headway = byway.setting("trains", { default = 150, min = 60, max = 900, about = "Seconds between trains." })

map.describe({ title = "Level crossing", view = { -150, -95, 190, 95 } })

---Roads through a row of points, each `{ x, y, options of the road that leads to it }`.
---@param points table[]
---@return byway.Road[]
local function lay(points)
  local roads, from = {}, nil
  for index, point in ipairs(points) do
    local to = map.node(point[1], point[2], { edge = index == 1 or index == #points })
    roads[index - 1], from = from and map.road(from, to, point[3]), to
  end
  return roads
end

local street = lay({ { -420, 0 }, { -70, 0 }, { 90, 0 }, { 130, 0, { level = 1 } }, { 420, 0 } })
local west, east = street[1].from, street[4].to
local south = map.node(-70, -260, { edge = true })
map.road(street[1].to, south, { profile = "side_street" })

-- Trains pass in a loop, which holds the crossing and the station, and have a single track to each side of it.
---@param options byway.RoadOptions
---@return byway.RoadOptions
local function track(options)
  return { profile = "railway", speed = 20, via = options.via, through = options.through, radius = 400 }
end
local railway = lay({
  { 30, -700 },
  { 0, -130, track({ via = { 0, -350 } }) },
  { 0, 220, track({}) },
  { -260, 640, track({ via = { 0, 450 } }) },
  { -356, 710, track({}) },
})
map.road(railway[2].from, railway[2].to, track({ through = { { 0, -115 }, { -4.5, -50 }, { -4.5, 140 }, { 0, 205 } } }))

local WIDE = { profile = "canal" }
local canal = lay({
  { 110, -200 },
  { 110, -18, WIDE },
  { 110, 18, { profile = "narrows" } },
  { 150, 200, { profile = "canal", via = { 110, 110 } } },
})

local MIX = { car = 82, van = 8, lorry = 3, semi = 1, bicycle = 6 }
traffic.flow({ from = west, to = east, per_hour = flow, mix = MIX })
traffic.flow({ from = east, to = west, per_hour = flow, mix = MIX })
traffic.flow({ from = south, to = east, per_hour = flow / 8 })
traffic.flow({ from = east, to = south, per_hour = flow / 8 })

transit.line({
  name = "Branch line",
  kind = "train",
  every = headway,
  stops = { { road = railway[1], at = 0 }, { road = railway[2], at = 0.53 }, { road = railway[4], at = 1 } },
})
transit.line({
  name = "Water bus",
  kind = "boat",
  every = 120,
  stops = { { road = canal[1], at = 0.3 }, { road = canal[3], at = 0.7 } },
})
transit.line({
  name = "Bus",
  every = 240,
  stops = { { road = street[1], at = 0.1 }, { road = street[1], at = 0.8 }, { road = street[4], at = 0.8 } },
})
