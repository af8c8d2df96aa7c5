-- A road that is yet to be built: where it would make junctions, why it cannot be, and building it.
local edits = require("tools.edits")
local maths = require("maths")
local snapping = require("tools.snapping")
local theme = require("ui.theme")

local map, sketch = byway.map, byway.sketch

local planning = {}

local SHORTEST = 8 -- metres
local SAME_JUNCTION = 4 -- metres within which a crossing is at a node
local SHALLOWEST = math.rad(20)
local SHARPEST_FORK = math.rad(12)
local LONGEST_OVERLAP = 24 -- metres; a slip road runs beside its motorway for a little
local MOST_ARMS = 8
local OVER_WATER = "Crossing water takes a bridge or a tunnel: change the level"

---@alias tools.Family "driven"|"rail"|"water"|"path"

---@class tools.Plan
---@field from tools.Anchor
---@field to tools.Anchor
---@field options byway.RoadOptions
---@field survey? byway.RoadSurvey
---@field junctions tools.Anchor[] on the way
---@field problem? string
---@field trouble? number[] where that is

---@type table<byway.Road, tools.Family>, integer?
local families, families_revision = {}, nil

---Ways join only those of their own family.
---@param profile byway.Profile
---@return tools.Family
function planning.family(profile)
  local family = "path"
  for _, lane in ipairs(profile.lanes) do
    if lane.direction and not profile.closed and (lane.users or byway.definition("lane", lane.use).users) then
      return "driven"
    end
    family = (lane.use == "rail" or lane.use == "water") and lane.use or family
  end
  return family
end

---@param road byway.Road
---@return tools.Family
function planning.family_of(road)
  if families_revision ~= map.history().changes then
    families, families_revision = {}, map.history().changes
  end
  families[road] = families[road] or planning.family(road.profile)
  return families[road]
end

---@param plan tools.Plan
---@param problem string
---@param x? number
---@param y? number
local function refuse(plan, problem, x, y)
  if not plan.problem then
    plan.problem, plan.trouble = problem, x and { x, y } or nil
  end
end

---@param plan tools.Plan
---@param node byway.Node?
---@return boolean
local function already_meets(plan, node)
  local last = plan.junctions[#plan.junctions]
  return node ~= nil and (node == plan.from.node or node == plan.to.node or last ~= nil and node == last.node)
end

---@param plan tools.Plan
---@param family tools.Family
---@param crossing byway.RoadCrossing
local function consider_crossing(plan, family, crossing)
  local road, survey = crossing.road, assert(plan.survey)
  local x, y = road:point(crossing.share)
  local node, other = snapping.node_at(road, crossing.share, SAME_JUNCTION), planning.family_of(road)
  local at_own_end = math.min(crossing.along, survey.length - crossing.along) < SAME_JUNCTION
  if road.level ~= (plan.options.level or 0) or at_own_end or already_meets(plan, node) then
    return
  elseif family ~= other and (family == "water" or other == "water") then
    refuse(plan, OVER_WATER, x, y)
  elseif family == "driven" and other == "driven" and crossing.angle < SHALLOWEST then
    refuse(plan, ("Crosses %s at too shallow an angle"):format(edits.road_name(road)), x, y)
  elseif family == other then
    local anchor = node and snapping.at_node(node) or { x = x, y = y, road = road, share = crossing.share }
    table.insert(plan.junctions, anchor)
  end
end

---What is wrong with one more road that leaves an anchor towards a point.
---@param anchor tools.Anchor
---@param towards number[]
---@param headings number[] of those that are there
---@return string?
function planning.fault_of_fork(anchor, towards, headings)
  local heading = math.atan(towards[2] - anchor.y, towards[1] - anchor.x)
  for _, other in ipairs(headings) do
    if math.abs(maths.wrap(heading - other)) < SHARPEST_FORK then
      return "Too sharp an angle with the road that is there"
    end
  end
  return #headings >= MOST_ARMS and "Too many roads meet here" or nil
end

---@param plan tools.Plan
---@param anchor tools.Anchor
---@param towards number[]
local function consider_end(plan, anchor, towards)
  local problem = planning.fault_of_fork(anchor, towards, snapping.headings(anchor))
  if problem then
    refuse(plan, problem, anchor.x, anchor.y)
  end
end

---What is wrong with a shape, whatever it meets.
---@param survey byway.RoadSurvey
---@return string?
function planning.fault_of_shape(survey)
  if survey.radius < 0.98 * survey.least_radius then
    return ("Too tight a bend: this road needs a radius of %.0f m"):format(math.ceil(survey.least_radius))
  end
end

---@param from tools.Anchor
---@param to tools.Anchor
---@param options byway.RoadOptions with the id of a profile
---@return tools.Plan
function planning.plan(from, to, options)
  local survey = map.survey(from.x, from.y, to.x, to.y, options)
  local plan = { from = from, to = to, options = options, survey = survey, junctions = {} }
  if not survey or survey.length < SHORTEST or from.node and from.node == to.node then
    refuse(plan, survey and survey.length >= SHORTEST and "It must end somewhere else" or "Too short")
    return plan
  end
  plan.problem = planning.fault_of_shape(survey)
  local family = planning.family(byway.definition("profile", options.profile --[[@as string]]))
  if survey.water and family ~= "water" and (options.level or 0) == 0 then
    refuse(plan, OVER_WATER, survey.water[1], survey.water[2])
  end
  for _, crossing in ipairs(survey.crossings) do
    consider_crossing(plan, family, crossing)
  end
  if survey.overlaps and survey.overlap > math.min(LONGEST_OVERLAP, 0.7 * survey.length) then
    refuse(plan, ("It would lie on top of %s"):format(edits.road_name(survey.overlaps)))
  end
  consider_end(plan, from, survey.points[2])
  consider_end(plan, to, survey.points[#survey.points - 1])
  return plan
end

---@param points number[][]
---@param width number
---@param is_sound boolean
function planning.draw_shape(points, width, is_sound)
  local colour = is_sound and theme.ACCENT or theme.ALARM
  sketch.line(points, { colour = colour .. "70", metres = width, width = 5 })
  sketch.line(points, { colour = theme.WHITE, width = 1.5, dash = 7, arrow = true })
end

---@param plan tools.Plan
function planning.draw(plan)
  if plan.survey then
    planning.draw_shape(plan.survey.points, plan.survey.width, not plan.problem)
  end
  for _, junction in ipairs(plan.junctions) do
    edits.handle(junction.x, junction.y, theme.GOOD)
  end
  if plan.trouble then
    sketch.dot(plan.trouble[1], plan.trouble[2], 14, { colour = theme.ALARM, width = 3 })
  end
end

-- A road may have been split already for an earlier junction of the same plan.
---@param anchor tools.Anchor
---@param splits table<byway.Road, {share: number, first: byway.Road, second: byway.Road, node: byway.Node}>
---@return byway.Node
local function node_for(anchor, splits)
  local road, share = anchor.road, anchor.share or 0
  if not road then
    return anchor.node or map.node(anchor.x, anchor.y)
  end
  while splits[road] do
    local split = splits[road]
    if share < split.share then
      road, share = split.first, share / split.share
    else
      road, share = split.second, (share - split.share) / (1 - split.share)
    end
  end
  local near = snapping.node_at(road, share, SAME_JUNCTION / 2)
  if near then
    return near
  end
  local node, first, second = map.split(road, share)
  splits[road] = { share = share, first = first, second = second }
  return node
end

-- The curve's blossom. With both shares the same it is a point of the curve, and otherwise the control point of the
-- piece between them.
---@param plan tools.Plan
---@param one number
---@param other number
---@return number[]
local function blossom(plan, one, other)
  local via, first, last = assert(plan.options.via), (1 - one) * (1 - other), one * other
  local middle = 1 - first - last
  return {
    first * plan.from.x + middle * via[1] + last * plan.to.x,
    first * plan.from.y + middle * via[2] + last * plan.to.y,
  }
end

---@param plan tools.Plan
---@param node byway.Node
---@return number
local function share_of_curve(plan, node)
  local nearest, least = 0, math.huge
  for step = 0, 400 do
    local point = blossom(plan, step / 400, step / 400)
    local distance = (point[1] - node.x) ^ 2 + (point[2] - node.y) ^ 2
    if distance < least then
      nearest, least = step / 400, distance
    end
  end
  return nearest
end

---Builds it as one edit, with a junction at each crossing, and gives the node at which it ends.
---@param plan tools.Plan
---@return byway.Node?
function planning.build(plan)
  local _, last = edits.make("Draw a road", function()
    local splits, stops = {}, table.move(plan.junctions, 1, #plan.junctions, 1, {})
    table.insert(stops, plan.to)
    local from = node_for(plan.from, splits)
    for _, stop in ipairs(stops) do
      local to = node_for(stop, splits)
      if to ~= from then
        local via = plan.options.via and blossom(plan, share_of_curve(plan, from), share_of_curve(plan, to))
        local road = map.road(from, to, { profile = plan.options.profile, level = plan.options.level, via = via })
        if road.level >= 0 then
          map.clear(road)
        end
      end
      from = to
    end
    return from
  end)
  return last
end

return planning
