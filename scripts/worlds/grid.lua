-- A grid of streets with one rule at every junction, and vehicles on random trips. Add more until it clogs.
local map = byway.map

local size = math.floor(byway.setting("size", { default = 6, min = 2, max = 100, about = "Streets each way." }))
local block = byway.setting("block", { default = 110, min = 70, max = 1000, about = "Metres between streets." })
local rule = byway.setting("rule", {
  default = "signals",
  choices = { "signals", "priority", "give_way_right", "all_way_stop", "roundabout", "mini_roundabout" },
})
local density =
  byway.setting("per_km", { default = 20, min = 0, max = 200, about = "Vehicles for each kilometre of street." })
local lanes = byway.setting("lanes", { default = 1, min = 1, max = 2, about = "Each way." })

local street = { profile = lanes > 1 and "avenue" or "street" }
local nodes = {}
for row = 1, size do
  nodes[row] = {}
  for column = 1, size do
    local node = map.node((column - 1) * block, (row - 1) * block)
    nodes[row][column] = node
    if column > 1 then
      map.road(nodes[row][column - 1], node, street)
    end
    if row > 1 then
      map.road(nodes[row - 1][column], node, street)
    end
  end
end
for _, node in ipairs(map.nodes()) do
  if #node.roads > 2 then
    map.junction(node, rule)
  end
end

map.describe({ title = "Grid" })
local kilometres = 2 * size * (size - 1) * block / 1000
byway.traffic.keep(math.ceil(density * kilometres), { mix = { car = 9, van = 1 } })
