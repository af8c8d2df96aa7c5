-- A row of fixed signals whose greens follow one another eastwards. Compare the two directions, or switch it off.
local layouts = require("study.layouts")

local map, traffic = byway.map, byway.traffic

local count = byway.setting("signals", { default = 5, min = 2, max = 20 })
local spacing = byway.setting("spacing", { default = 160, min = 60, max = 1000, about = "Metres between signals." })
local wave =
  byway.setting("wave", { default = 45, min = 0, max = 100, about = "Its speed in km/h; 0 for all green at once." })
local green = byway.setting("green", { default = 30, min = 5, max = 120, about = "Seconds for the main road." })
local main_flow =
  byway.setting("main_flow", { default = 600, min = 0, max = 3000, about = "Vehicles an hour, each way." })
local side_flow =
  byway.setting("side_flow", { default = 150, min = 0, max = 3000, about = "Vehicles an hour, from each side street." })

local SIDE_GREEN = 15

local corridor = layouts.corridor(math.floor(count), spacing)
for index, node in ipairs(corridor.junctions) do
  map.junction(node, "signals", {
    plan = "fixed",
    offset = wave > 0 and (index - 1) * spacing / (wave / 3.6) or 0,
    phases = {
      { from = { corridor.links[index], corridor.links[index + 1] }, green = green },
      { from = { corridor.north[index].roads[1], corridor.south[index].roads[1] }, green = SIDE_GREEN },
    },
  })
end
map.describe({ title = "Green wave", view = { spacing / 2, -100, corridor.east.x - spacing / 2, 100 } })

traffic.flow({ from = corridor.west, to = corridor.east, per_hour = main_flow, name = "eastbound" })
traffic.flow({ from = corridor.east, to = corridor.west, per_hour = main_flow, name = "westbound" })
for index, north in ipairs(corridor.north) do
  local south = corridor.south[index]
  traffic.flow({ from = north, to = south, per_hour = side_flow, name = "southbound " .. index })
  traffic.flow({ from = south, to = north, per_hour = side_flow, name = "northbound " .. index })
  layouts.prime(corridor.links[index], main_flow, corridor.east)
  layouts.prime(north.roads[1], side_flow, south)
end
