-- A single track with passing places. Cars wait in them and go in groups, and a bicycle gets by anywhere.
local map, traffic = byway.map, byway.traffic

local EDGE = { edge = true }
local PLACE, SECTION, APPROACH = 56, 95, 140
local SECTIONS = 3

local flow = byway.setting("flow", { default = 110, min = 0, max = 1000, about = "Vehicles an hour, each way." })

---@param x number
---@return number
local function wander(x)
  return 14 * math.sin(x / 75)
end

local roads, last = {}, map.node(-APPROACH, wander(-APPROACH), EDGE)
local west = last

---@param length number
---@param profile string
---@param options table?
local function extend(length, profile, options)
  local through = {}
  for x = last.x + 12, last.x + length - 6, 12 do
    table.insert(through, { x, wander(x) })
  end
  local node = map.node(last.x + length, wander(last.x + length), options)
  table.insert(roads, map.road(last, node, { profile = profile, through = through, name = "Hollow Lane" }))
  last = node
end

extend(APPROACH, "passing_place")
for section = 1, SECTIONS do
  extend(SECTION, "single_track")
  extend(section < SECTIONS and PLACE or APPROACH, "passing_place", section == SECTIONS and EDGE or nil)
end
local east = last
map.describe({ title = "Country lane", view = { -40, -70, 290, 70 } })

local mix = { car = 62, van = 14, tractor = 4, bicycle = 20 }
traffic.flow({ from = west, to = east, per_hour = flow, mix = mix, name = "eastwards" })
traffic.flow({ from = east, to = west, per_hour = flow, mix = mix, name = "westwards" })
traffic.spawn({ from = { road = roads[1], at = 0.7, direction = "forward" }, to = east })
traffic.spawn({ kind = "van", from = { road = roads[3], direction = "backward" }, to = west, speed = 0 })
traffic.spawn({ kind = "bicycle", from = { road = roads[4], direction = "backward" }, to = west })
