-- Fields, hedgerows and copses round the town.
local dice = require("town.dice").new(11)
local palette = require("town.palette")
local shapes = require("town.shapes")
local trees = require("town.trees")

local map = byway.map

local countryside = {}

local COLUMNS, ROWS = 8, 7 -- of fields on each side of the centre
local FIELD_LENGTH, FIELD_WIDTH = 125, 100
local GRAIN = shapes.frame(0, 0, 0.2) -- the way that the hedges run
local STRAY = 26 -- m that a corner lies off the grid
local HEADLAND = 0.025 -- the share of a field left bare round its edge
local COPSES = 0.05 -- the share of fields that are wooded
local HEDGEROW_REACH = 800 -- m from the centre, within which fields have trees

---@return number[][][] by row and column
local function field_corners()
  local corners = {}
  for row = -ROWS, ROWS do
    corners[row] = {}
    for column = -COLUMNS, COLUMNS do
      local along, left = column * FIELD_LENGTH, row * FIELD_WIDTH
      corners[row][column] =
        shapes.point(GRAIN, along + dice:between(-STRAY, STRAY), left + dice:between(-STRAY, STRAY))
    end
  end
  return corners
end

---@param plan town.Plan
---@param field number[][]
---@return boolean
local function is_in_town(plan, field)
  for _, corner in ipairs(field) do
    if not shapes.contains(plan.outline, corner[1], corner[2]) then
      return false
    end
  end
  return true
end

---@param ground town.Land
---@param field number[][]
local function sow(ground, field)
  local middle = shapes.between(field[1], field[3])
  local crop = {}
  for index, corner in ipairs(field) do
    crop[index] = { corner[1] + HEADLAND * (middle.x - corner[1]), corner[2] + HEADLAND * (middle.y - corner[2]) }
  end
  local is_near = shapes.distance({ 0, 0 }, field[1]) < HEDGEROW_REACH
  if is_near and dice:chance(COPSES) then
    map.area(crop, { surface = palette.park })
    trees.scatter(ground, crop, 260)
    return
  end
  map.area(crop, { surface = dice:pick(palette.crops) })
  if is_near then
    trees.line(ground, shapes.curve({ field[1], field[dice:pick({ 2, 4 })] }), dice:between(0.1, 0.8), 1.5)
  end
end

---@param plan town.Plan
---@param ground town.Land
function countryside.build(plan, ground)
  dice:restart()
  local corners = field_corners()
  for row = -ROWS, ROWS - 1 do
    local below, above = corners[row], corners[row + 1]
    for column = -COLUMNS, COLUMNS - 1 do
      local field = { below[column], below[column + 1], above[column + 1], above[column] }
      if not is_in_town(plan, field) then
        sow(ground, field)
      end
    end
  end
  map.area(shapes.loop(plan.outline), { surface = palette.common })
end

return countryside
