-- Where a click lands: on a node, on a road, along a tangent or at a round angle.
local edits = require("tools.edits")
local maths = require("maths")

local map = byway.map

local snapping = {}

local ROUND_ANGLE = math.rad(15)
local ROUND_PULL, SQUARE_PULL = math.rad(2.5), math.rad(6)
local NEAREST_SPLIT = 7 -- metres from a road's end, within which a point on it is its node

---@class tools.Anchor
---@field x number
---@field y number
---@field node? byway.Node
---@field road? byway.Road
---@field share? number
---@field angle? number from the direction that it was measured against, from 0 to half a turn
---@field is_round? boolean

---The direction in which a road leaves a node.
---@param road byway.Road
---@param node byway.Node
---@return number
function snapping.heading_from(road, node)
  local _, _, heading = road:point(road.from == node and 0 or 1)
  return road.from == node and heading or heading + math.pi
end

---The directions of the roads that lead away from an anchor.
---@param anchor tools.Anchor
---@return number[]
function snapping.headings(anchor)
  local headings = {}
  if anchor.road then
    local _, _, heading = anchor.road:point(anchor.share)
    return { heading, heading + math.pi }
  end
  for index, road in ipairs(anchor.node and anchor.node.roads or {}) do
    headings[index] = snapping.heading_from(road, anchor.node)
  end
  return headings
end

---@param node byway.Node
---@return tools.Anchor
function snapping.at_node(node)
  return { x = node.x, y = node.y, node = node }
end

---@param road byway.Road
---@param share number
---@return tools.Anchor
local function on_road(road, share)
  if math.min(share, 1 - share) * road.length < NEAREST_SPLIT then
    return snapping.at_node(share < 0.5 and road.from or road.to)
  end
  local x, y = road:point(share)
  return { x = x, y = y, road = road, share = share }
end

-- The nearest of the headings, and the turn from it.
---@param heading number
---@param headings number[]
---@return number, number
local function nearest_heading(heading, headings)
  local nearest, least = 0, maths.wrap(heading)
  for index, other in ipairs(headings) do
    local turn = maths.wrap(heading - other)
    if index == 1 or math.abs(turn) < math.abs(least) then
      nearest, least = other, turn
    end
  end
  return nearest, least
end

-- Straight on and square pull hardest.
---@param turn number
---@return number?
local function round_turn(turn)
  local square = math.floor(turn / (math.pi / 2) + 0.5) * math.pi / 2
  local round = math.floor(turn / ROUND_ANGLE + 0.5) * ROUND_ANGLE
  return math.abs(turn - square) < SQUARE_PULL and square or math.abs(turn - round) < ROUND_PULL and round or nil
end

-- Slides a point along its road to where the road meets a ray, if that is near.
---@param anchor tools.Anchor
---@param from tools.Anchor
---@param heading number
---@param reach number
---@return tools.Anchor?
local function meet_ray(anchor, from, heading, reach)
  local road, share = assert(anchor.road), assert(anchor.share)
  for _ = 1, 3 do
    local x, y, along = road:point(share)
    local slide = (math.cos(heading) * (from.y - y) - math.sin(heading) * (from.x - x)) / math.sin(along - heading)
    if slide ~= slide or math.abs(slide) >= reach then
      return nil
    end
    share = maths.clamp(share + slide / road.length, 0, 1)
  end
  return on_road(road, share)
end

---@param anchor tools.Anchor
---@param from tools.Anchor
---@param headings number[]
---@param reach number
---@return tools.Anchor?
local function round_off(anchor, from, headings, reach)
  local heading = math.atan(anchor.y - from.y, anchor.x - from.x)
  if anchor.road then
    local across, slant = nearest_heading(heading, snapping.headings(anchor))
    local square = math.abs(math.abs(slant) - math.pi / 2) < SQUARE_PULL
    local met = square and meet_ray(anchor, from, across + round_turn(slant), reach)
    if met then
      return met
    end
  end
  local base, turn = nearest_heading(heading, headings)
  local round = round_turn(turn)
  if not round or anchor.road then
    return round and meet_ray(anchor, from, base + round, reach)
  end
  local length = math.floor(maths.distance(from, anchor) + 0.5)
  return { x = from.x + length * math.cos(base + round), y = from.y + length * math.sin(base + round) }
end

---@class tools.Snapping
---@field to_map boolean to nodes and roads
---@field to_angles boolean
---@field from? tools.Anchor where the line to this point begins
---@field headings? number[] that its angle is measured from

---@param pointer byway.Pointer
---@param how tools.Snapping
---@return tools.Anchor
function snapping.snap(pointer, how)
  local node, road, share
  if how.to_map then
    node, road, share = edits.pick(pointer)
  end
  local anchor = node and snapping.at_node(node)
    or road and on_road(road, assert(share))
    or { x = pointer.x, y = pointer.y }
  local from, headings = how.from, how.headings or {}
  if not from then
    return anchor
  end
  local reach = 2 * edits.NODE_PIXELS * pointer.metres_per_pixel
  local rounded = how.to_angles and not anchor.node and round_off(anchor, from, headings, reach)
  anchor = rounded or anchor
  local _, turn = nearest_heading(math.atan(anchor.y - from.y, anchor.x - from.x), headings)
  anchor.angle, anchor.is_round = math.abs(turn), rounded and true or false
  return anchor
end

---The node that a road would meet by crossing another at that share of its length, if it passes close by one.
---@param road byway.Road
---@param share number
---@param range number
---@return byway.Node?
function snapping.node_at(road, share, range)
  local x, y = road:point(share)
  local node = map.nearest_node(x, y, range)
  return (node == road.from or node == road.to) and node or nil
end

return snapping
