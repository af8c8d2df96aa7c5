-- Which kind of building stands where in the town.
local lots = require("buildings.lots")
local shapes = require("town.shapes")

local STYLES = require("buildings.styles").by_id

local buildings = {}

local SHOPPING_REACH, OLD_TOWN_REACH = 330, 235 -- m from the centre, along the high street and elsewhere
local SEED = 3

---@param plan town.Plan
---@param frontage town.Frontage
---@param x number
---@param y number
---@return buildings.Style?
local function style_at(plan, frontage, x, y)
  local from_centre = shapes.distance(plan.centre, { x, y })
  if not shapes.contains(plan.outline, x, y) then
    return nil
  elseif frontage.profile == "avenue" then
    return STYLES.works
  elseif from_centre < (frontage.profile == "high_street" and SHOPPING_REACH or OLD_TOWN_REACH / 2) then
    return STYLES.shops
  end
  return from_centre < OLD_TOWN_REACH and STYLES.terraces or STYLES.houses
end

---Earlier roads get the corner lots.
---@param plan town.Plan
---@param frontages town.Frontage[]
---@param ground town.Land
function buildings.build(plan, frontages, ground)
  local all = lots.new(ground, SEED)
  for _, frontage in ipairs(frontages) do
    local function choose(x, y)
      return style_at(plan, frontage, x, y)
    end
    if frontage.road.level == 0 then
      all:ring_dead_end(frontage.road, 0)
      all:ring_dead_end(frontage.road, 1)
      all:line_side(frontage.road, 1, choose)
      all:line_side(frontage.road, -1, choose)
    end
  end
  all:build()
end

return buildings
