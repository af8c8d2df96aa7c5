-- Finds which ground is taken on a map that is already built, whether it was drawn or imported.
local land = require("town.land")
local palette = require("town.palette")
local shapes = require("town.shapes")

local map = byway.map

local POINT_SPACING = 2 -- m along a road
local RING_VERGE = 5.5 -- m beyond the middle of a roundabout's ring

-- The surfaces that may be built on.
local OPEN = { grass = true, [palette.common] = true, [palette.forecourt] = true }
for _, crop in ipairs(palette.crops) do
  OPEN[crop] = true
end

---@param ground town.Land
---@param node byway.Node
local function take_node(ground, node)
  ground:take(land.clearance(node))
  local junction = node.junction
  if junction and junction.params.radius then
    ground:take(land.disc(junction.x, junction.y, junction.params.radius + RING_VERGE))
  end
end

---@param ground town.Land
---@param road byway.Road
local function take_road(ground, road)
  local line, steps, middle = {}, math.ceil(road.length / POINT_SPACING), road.left_edge - road.width / 2
  for step = 0, steps do
    local x, y = road:point(step / steps, middle)
    line[step + 1] = { x, y }
  end
  ground:take_band(line, road.width)
  take_node(ground, road.from)
  take_node(ground, road.to)
end

---The land within a reach of a point, with all that is on it taken.
---@param x number
---@param y number
---@param reach number
---@return town.Land
return function(x, y, reach)
  local ground, near = land.new(), land.disc(x, y, reach)
  for _, road in ipairs(map.roads()) do
    local from = road.from
    local may_be_near = shapes.distance({ x, y }, { from.x, from.y }) < reach + road.length + road.width
    if may_be_near and road.level >= 0 and road:distance_to(x, y) < reach + road.width then
      take_road(ground, road)
    end
  end
  for _, area in ipairs(map.areas(x - reach, y - reach, x + reach, y + reach)) do
    if area.height > 0 or not OPEN[area.surface] then
      ground:take_outline(area.outline, near)
    end
  end
  return ground
end
