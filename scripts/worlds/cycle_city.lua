-- A quarter built for cycling, with bike boxes, a contraflow and a track.
-- Bicycles get an early green at one signal, and a phase of their own at another.
local map, traffic = byway.map, byway.traffic

local EDGE = { edge = true }

local riders = byway.setting("bicycles", { default = 260, min = 0, max = 1500, about = "An hour, from each road." })
local cars = byway.setting("cars", { default = 130, min = 0, max = 600, about = "An hour, from each road." })
local early_green =
  byway.setting("early_green", { default = 4, min = 0, max = 10, about = "Seconds by which bicycles go first." })

local boxes, lanes = map.node(0, 0), map.node(170, 0)
local north_west, north_east, park = map.node(0, 120), map.node(170, 120), map.node(0, -110)
local ends = {
  map.node(-260, 0, EDGE),
  map.node(0, -260, EDGE),
  map.node(0, 240, EDGE),
  map.node(170, -220, EDGE),
  map.node(170, 240, EDGE),
  map.node(380, 0, EDGE),
}
local towpath = map.node(-220, -190, EDGE)

---@param profile string
---@param name string
---@param nodes byway.Node[]
---@return byway.Road first
local function street(profile, name, nodes)
  local roads = {}
  for index = 2, #nodes do
    roads[index - 1] = map.road(nodes[index - 1], nodes[index], { profile = profile, name = name })
  end
  return roads[1]
end

local west_street = street("wide_street", "West Street", { ends[1], boxes })
local box_street = street("wide_street", "Box Street", { ends[2], park, boxes, north_west, ends[3] })
local market_street = street("high_street", "Market Street", { boxes, lanes, ends[6] })
local canal_street = street("high_street", "Canal Street", { ends[4], lanes, north_east, ends[5] })
street("contraflow", "Narrow Way", { north_west, north_east })
map.road(towpath, park, { profile = "cycle_track", via = { -90, -110 }, name = "Towpath" })
map.junction(boxes, "signals", { bike_box = 5, early_green = early_green })
map.junction(lanes, "signals", { cycle_phase = true })
map.describe({ title = "Cycle city", view = { -70, -50, 230, 135 } })

for _, from in ipairs(ends) do
  traffic.flow({ from = towpath, to = from, per_hour = riders / #ends, kind = "bicycle" })
  traffic.flow({ from = from, to = towpath, per_hour = riders / #ends, kind = "bicycle" })
  for _, to in ipairs(ends) do
    if from ~= to then
      traffic.flow({ from = from, to = to, per_hour = riders / #ends, kind = "bicycle" })
      traffic.flow({ from = from, to = to, per_hour = cars / (#ends - 1), mix = { car = 9, van = 1 } })
    end
  end
end

for _, road in ipairs({ west_street, box_street, market_street, canal_street }) do
  for index = 9, 2, -1 do
    local from = { road = road, at = index / 10, direction = "forward" }
    traffic.spawn({ kind = index % 3 == 0 and "car" or "bicycle", from = from, to = ends[5 + index % 2] })
  end
end
