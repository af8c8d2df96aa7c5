-- A market town on a river: the world that the game opens on.
local buildings = require("town.buildings")
local countryside = require("town.countryside")
local land = require("town.land")
local landmarks = require("town.landmarks")
local plan = require("town.plan")
local streets = require("town.streets")
local trees = require("town.trees")

local STRAY_TREES = 1200 -- places tried, on whatever ground is left

local vehicles = byway.setting("traffic", { default = 170, min = 0, max = 600, about = "Vehicles on the streets." })

byway.map.describe({ title = "Withy Bridge", view = { -262, -116, 298, 199 } })

-- Each takes its ground from what those before it have left.
local ground = land.new()
local frontages = streets.build(plan, ground)
if byway.reloading() then
  return
end
landmarks.build(plan, ground)
buildings.build(plan, frontages, ground)
countryside.build(plan, ground)
trees.scatter(ground, plan.outline, STRAY_TREES)

byway.traffic.keep(vehicles, { mix = { car = 74, van = 11, bus = 4, bicycle = 11 }, edges = 0.25 })
