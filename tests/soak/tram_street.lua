-- A world: trams run both ways along the streets of a grid, through signals and round a corner, among traffic.
local transit = require("transit")

local map = byway.map

local BLOCK = 130

local nodes = {}
for column = 0, 4 do
  nodes[column] = {}
  for row = 0, 2 do
    nodes[column][row] = map.node(column * BLOCK, row * BLOCK)
    if column > 0 then
      map.road(nodes[column - 1][row], nodes[column][row])
    end
    if row > 0 then
      map.road(nodes[column][row - 1], nodes[column][row])
    end
  end
end
map.junction(nodes[2][1], "signals")

local options = { profile = "tramway", speed = 12, through = { { 3 * BLOCK, BLOCK } }, radius = 18 }
local rails, stops = map.road(map.node(-80, BLOCK), map.node(3 * BLOCK, 330), options), {}
for index, at in ipairs({ 0, 0.4, 0.63, 1 }) do
  stops[index] = { road = rails, at = at }
end
transit.line({ kind = "tram", every = 150, stops = stops })

byway.traffic.keep(70, { mix = { car = 80, bus = 4, lorry = 2, bicycle = 10, moped = 4 } })
require("walking.strolling").keep(60)
