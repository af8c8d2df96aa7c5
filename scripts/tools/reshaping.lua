-- Dragging a node or a control point: what the roads would become, why they cannot, and making it so.
local edits = require("tools.edits")
local planning = require("tools.planning")
local ui = require("ui.kit")
local units = require("ui.units")

local map = byway.map

local reshaping = {}

local SHORTEST = 2 -- metres
local AT_A_NODE = 1

---@class tools.Grip a node, or a point of a road's shape
---@field x number
---@field y number
---@field node? byway.Node
---@field road? byway.Road
---@field index? integer of its control point or corner; none for the middle of a straight road

---@class tools.Reshaping
---@field grip tools.Grip
---@field x number
---@field y number
---@field surveys byway.RoadSurvey[]
---@field crossed table<byway.Road, boolean> before the drag
---@field problem? string

---The points by which a road can be reshaped.
---@param road byway.Road
---@return tools.Grip[]
function reshaping.grips(road)
  local grips, via = {}, road.via or {}
  for index = 1, math.floor(#via / 2) do
    grips[index] = { x = via[2 * index - 1], y = via[2 * index], road = road, index = index }
  end
  for index, corner in ipairs(road.through or {}) do
    grips[index] = { x = corner[1], y = corner[2], road = road, index = index }
  end
  local x, y = road:point(0.5)
  return grips[1] and grips or { { x = x, y = y, road = road } }
end

---@param grip tools.Grip
---@param x number
---@param y number
---@return byway.RoadOptions
local function shape_with(grip, x, y)
  local road, index = assert(grip.road), grip.index
  local via, through = road.via, road.through
  if via and index then
    via[2 * index - 1], via[2 * index] = x, y
    return { via = via }
  elseif through and index then
    through[index] = { x, y }
    return { through = through }
  end
  -- A curve passes half way to its control point.
  return { via = { 2 * x - grip.x, 2 * y - grip.y } }
end

-- As `map.move` does it: each point follows by its share of the way towards the node.
---@param road byway.Road
---@param node byway.Node
---@param shift number[]
---@return byway.RoadOptions
local function shape_following(road, node, shift)
  local via, points, along, last = road.via, {}, 0, { road.from.x, road.from.y }
  local grips = reshaping.grips(road)
  for index, grip in ipairs(grips[1].index and grips or {}) do
    along = along + (via and road.length / (#grips + 1) or math.sqrt((grip.x - last[1]) ^ 2 + (grip.y - last[2]) ^ 2))
    local pull = (road.from == node and 1 - along / road.length or 0) + (road.to == node and along / road.length or 0)
    points[index], last = { grip.x + pull * shift[1], grip.y + pull * shift[2] }, { grip.x, grip.y }
  end
  if via then
    return { via = { points[1][1], points[1][2], table.unpack(points[2] or {}) } }
  end
  return { through = points }
end

---@param grip tools.Grip
---@return byway.Road[]
local function roads_of(grip)
  return grip.node and grip.node.roads or { grip.road }
end

---@param grip tools.Grip
---@param road byway.Road
---@param x number
---@param y number
---@return byway.RoadSurvey?
local function survey_road(grip, road, x, y)
  local node, moved = grip.node, { x = x, y = y }
  local options = node and shape_following(road, node, { x - node.x, y - node.y }) or shape_with(grip, x, y)
  local from, to = road.from == node and moved or road.from, road.to == node and moved or road.to
  return (map.survey(from.x, from.y, to.x, to.y, options, road))
end

---Calls `visit` for each road that would be crossed with no junction.
---@param grip tools.Grip
---@param road byway.Road
---@param survey byway.RoadSurvey
---@param visit fun(other: byway.Road)
local function each_crossed(grip, road, survey, visit)
  for _, crossing in ipairs(survey.crossings) do
    local other = crossing.road
    local moves_too = other == road or other.from == grip.node or other.to == grip.node
    local is_between = math.min(crossing.along, survey.length - crossing.along) > AT_A_NODE
    if is_between and not moves_too and other.level == road.level and planning.family_of(other) ~= "path" then
      visit(other)
    end
  end
end

---@param own tools.Reshaping
---@param x number
---@param y number
function reshaping.move(own, x, y)
  own.x, own.y, own.surveys, own.problem = x, y, {}, nil
  for _, road in ipairs(roads_of(own.grip)) do
    local survey = survey_road(own.grip, road, x, y)
    table.insert(own.surveys, survey or nil)
    if not survey or survey.length < math.min(SHORTEST, road.length) then
      own.problem = "Too short"
    else
      own.problem = own.problem or survey.radius < road.radius and planning.fault_of_shape(survey) or nil
      each_crossed(own.grip, road, survey, function(other)
        if not own.crossed[other] and planning.family_of(road) ~= "path" then
          own.problem = own.problem or ("It would cross %s with no junction"):format(edits.road_name(other))
        end
      end)
    end
  end
end

---@param grip tools.Grip
---@return tools.Reshaping
function reshaping.begin(grip)
  local own = { grip = grip, x = grip.x, y = grip.y, surveys = {}, crossed = {} }
  for _, road in ipairs(roads_of(grip)) do
    each_crossed(grip, road, assert(survey_road(grip, road, grip.x, grip.y)), function(other)
      own.crossed[other] = true
    end)
  end
  return own
end

---@param own tools.Reshaping
function reshaping.draw(own)
  for _, survey in ipairs(own.surveys) do
    planning.draw_shape(survey.points, survey.width, not own.problem)
  end
  local survey, grip = own.surveys[1], own.grip
  local text = units.length(math.sqrt((own.x - grip.x) ^ 2 + (own.y - grip.y) ^ 2))
  if grip.road and survey and survey.radius < math.huge then
    text = ("%s · radius %.0f m"):format(units.length(survey.length), survey.radius)
  end
  ui.callout(own.problem or text, own.x, own.y, { warning = own.problem ~= nil })
end

---@param own tools.Reshaping
function reshaping.finish(own)
  local grip = own.grip
  if own.problem then
    return ui.notify(own.problem, { warning = true })
  end
  edits.make(grip.node and "Move a node" or "Reshape a road", function()
    if grip.node then
      map.move(grip.node, own.x, own.y)
    else
      map.change(assert(grip.road), shape_with(grip, own.x, own.y))
    end
    for _, road in ipairs(roads_of(grip)) do
      if road.level >= 0 then
        map.clear(road, 0)
      end
    end
  end)
end

return reshaping
