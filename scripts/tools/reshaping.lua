-- Dragging a node or a control point: what the roads would become, why they cannot, and making it so.
local corners = require("tools.corners")
local edits = require("tools.edits")
local maths = require("maths")
local planning = require("tools.planning")
local snapping = require("tools.snapping")
local theme = require("ui.theme")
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
---@field target? tools.Anchor the node or road that a dragged node would join
---@field problem? string

---The points by which a road can be reshaped.
---@param road byway.Road
---@return tools.Grip[]
function reshaping.grips(road)
  local grips, via, through = {}, road.via or {}, road.through or {}
  for index = 1, math.floor(#via / 2) do
    grips[index] = { x = via[2 * index - 1], y = via[2 * index], road = road, index = index }
  end
  for _, index in ipairs(through[1] and corners.chosen(road, through) or {}) do
    table.insert(grips, { x = through[index][1], y = through[index][2], road = road, index = index })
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
  local via = road.via
  if via and index then
    via[2 * index - 1], via[2 * index] = x, y
    return { via = via }
  elseif index then
    return { through = corners.dragged(road, index, x, y) }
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
  local via = road.via
  if not via then
    return { through = corners.following(road, node, shift) }
  end
  for index = 1, #via, 2 do
    local share = (index + 1) / (#via + 2)
    local pull = (road.from == node and 1 - share or 0) + (road.to == node and share or 0)
    via[index], via[index + 1] = via[index] + pull * shift[1], via[index + 1] + pull * shift[2]
  end
  return { via = via }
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

---@param road byway.Road
---@param node byway.Node?
---@return boolean
local function ends_at(road, node)
  return road.from == node or road.to == node
end

-- A node joins only what has a way of its own family, on its own level.
---@param node byway.Node
---@param pointer byway.Pointer
---@return tools.Anchor?
local function target_for(node, pointer)
  local anchor = snapping.snap(pointer, { to_map = not pointer.alt, to_angles = false })
  if anchor.node == node or anchor.road and ends_at(anchor.road, node) then
    return nil
  end
  for _, other in ipairs(anchor.node and anchor.node.roads or { anchor.road }) do
    for _, road in ipairs(node.roads) do
      if road.level == other.level and planning.family_of(road) == planning.family_of(other) then
        return anchor
      end
    end
  end
end

---@param own tools.Reshaping
---@param road byway.Road
---@param survey byway.RoadSurvey
---@return string?
local function fault_of_joining(own, road, survey)
  local target, node, headings = assert(own.target), own.grip.node, {}
  for _, other in ipairs(target.node and target.node.roads or {}) do
    headings[#headings + 1] = not ends_at(other, node) and snapping.heading_from(other, target.node) or nil
  end
  local towards = survey.points[road.from == node and 2 or #survey.points - 1]
  return planning.fault_of_fork(target, towards, target.road and snapping.headings(target) or headings)
end

---@param own tools.Reshaping
---@param road byway.Road
---@param survey byway.RoadSurvey?
---@return string?
local function fault_of(own, road, survey)
  if not survey or survey.length < math.min(SHORTEST, road.length) then
    return "Too short"
  end
  local problem = survey.radius < road.radius and planning.fault_of_shape(survey) or nil
  each_crossed(own.grip, road, survey, function(other)
    if not own.crossed[other] and planning.family_of(road) ~= "path" then
      problem = problem or ("It would cross %s with no junction"):format(edits.road_name(other))
    end
  end)
  return problem or own.target and fault_of_joining(own, road, survey)
end

---@param own tools.Reshaping
---@param pointer byway.Pointer
function reshaping.move(own, pointer)
  local target = own.grip.node and target_for(own.grip.node, pointer)
  own.target, own.x, own.y = target, (target or pointer).x, (target or pointer).y
  own.surveys, own.problem = {}, nil
  for _, road in ipairs(roads_of(own.grip)) do
    if not (target and ends_at(road, target.node)) then
      local survey = survey_road(own.grip, road, own.x, own.y)
      own.surveys[#own.surveys + 1] = survey
      own.problem = own.problem or fault_of(own, road, survey)
    end
  end
  if #own.surveys == 0 and target and #target.node.roads == #own.grip.node.roads then
    own.problem = "Too short"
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
  local text = units.length(maths.distance(grip, own))
  if grip.road and survey and survey.radius < math.huge then
    text = ("%s · radius %.0f m"):format(units.length(survey.length), survey.radius)
  end
  edits.handle(own.x, own.y, own.target and theme.GOOD or theme.ACCENT)
  ui.callout(own.problem or own.target and "Join here" or text, own.x, own.y, { warning = own.problem ~= nil })
end

---Gives the node that the dragged one has become part of, if any.
---@param own tools.Reshaping
---@return byway.Node?
function reshaping.finish(own)
  local grip, target, roads = own.grip, own.target, roads_of(own.grip)
  if own.problem then
    return ui.notify(own.problem, { warning = true })
  end
  local _, joined = edits.make(target and "Join roads" or grip.node and "Move a node" or "Reshape a road", function()
    local into = target and (target.node or map.split(assert(target.road), assert(target.share)))
    if into then
      map.merge(assert(grip.node), into)
    elseif grip.node then
      map.move(grip.node, own.x, own.y)
    else
      map.change(assert(grip.road), shape_with(grip, own.x, own.y))
    end
    for _, road in ipairs(roads) do
      if road.exists and road.level >= 0 then
        map.clear(road, 0)
      end
    end
    if grip.node then
      edits.clear_ring(into or assert(grip.node))
    end
    return into
  end)
  return joined
end

return reshaping
