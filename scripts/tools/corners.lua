-- The shape of a road that is a line of corners. Where they lie close they stand for a curve, and move together.
local shapes = require("town.shapes")

local corners = {}

local CLOSE, BETWEEN_GRIPS = 12, 25 -- metres
local LEAST_REACH, REACH_PER_METRE = 40, 4 -- how far along the road a drag is felt

---How far along each corner is, with the road's start at 0 and its end after the last.
---@param road byway.Road
---@param through number[][]
---@return table<integer, number>
local function distances(road, through)
  local along, last = { [0] = 0 }, { road.from.x, road.from.y }
  for index = 1, #through + 1 do
    local point = through[index] or { road.to.x, road.to.y }
    along[index], last = along[index - 1] + shapes.distance(last, point), point
  end
  return along
end

---The indices of those that are worth a grip: each that stands alone, and a few of the rest.
---@param road byway.Road
---@param through number[][]
---@return integer[]
function corners.chosen(road, through)
  local along, chosen = distances(road, through), {}
  for index = 1, #through do
    local is_alone = math.min(along[index] - along[index - 1], along[index + 1] - along[index]) >= CLOSE
    local room = math.min(along[index] - along[chosen[#chosen] or 0], 2 * (along[#along] - along[index]))
    chosen[#chosen + 1] = (is_alone or room >= BETWEEN_GRIPS) and index or nil
  end
  return chosen[1] and chosen or { math.ceil(#through / 2) }
end

---The corners once one of them has been dragged to a point.
---@param road byway.Road
---@param dragged integer
---@param x number
---@param y number
---@return number[][]
function corners.dragged(road, dragged, x, y)
  local through = assert(road.through)
  local along, east, north = distances(road, through), x - through[dragged][1], y - through[dragged][2]
  local reach = math.max(LEAST_REACH, REACH_PER_METRE * math.sqrt(east ^ 2 + north ^ 2))
  for side = -1, 1, 2 do
    local room = math.min(reach, math.abs(along[side < 0 and 0 or #along] - along[dragged]))
    local is_curve = math.abs(along[dragged + side] - along[dragged]) < CLOSE
    for index = dragged + side, is_curve and (side < 0 and 1 or #through) or dragged, side do
      local pull = math.cos(math.min(math.abs(along[index] - along[dragged]) / room, 1) * math.pi / 2) ^ 2
      through[index] = { through[index][1] + pull * east, through[index][2] + pull * north }
    end
  end
  through[dragged] = { x, y }
  return through
end

---The corners once a node of the road has moved, as `map.move` has it: each follows by its share of the way there.
---@param road byway.Road
---@param node byway.Node
---@param shift number[]
---@return number[][]
function corners.following(road, node, shift)
  local through = road.through or {}
  local along = distances(road, through)
  for index, corner in ipairs(through) do
    local share = along[index] / road.length
    local pull = (road.from == node and 1 - share or 0) + (road.to == node and share or 0)
    through[index] = { corner[1] + pull * shift[1], corner[2] + pull * shift[2] }
  end
  return through
end

return corners
