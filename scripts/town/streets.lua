-- Turns the plan's streets into nodes, roads and junction rules.
local land = require("town.land")
local palette = require("town.palette")
local shapes = require("town.shapes")

local map = byway.map

local streets = {}

---A road, as those who build beside it see it.
---@class town.Frontage
---@field road byway.Road
---@field profile string

local FORECOURTS_WIDTH = 44 -- m of paving along the high street, which shows between the shops

---@param plan town.Plan
---@param stop string|number[]
---@return number[]
local function position(plan, stop)
  if type(stop) == "table" then
    return stop
  end
  return plan.places[stop] or plan.edges[stop] or error(("the plan has no place called '%s'"):format(stop))
end

---@param plan town.Plan
---@param nodes table<string, byway.Node>
---@param name string
---@return byway.Node
local function node_at(plan, nodes, name)
  local point = position(plan, name)
  nodes[name] = nodes[name] or map.node(point[1], point[2], { edge = plan.edges[name] ~= nil })
  return nodes[name]
end

-- Zebras lie across the high street at each junction, and across every arm of signals.
---@param plan town.Plan
---@param profile string
---@param place string
---@return boolean
local function has_crossing(plan, profile, place)
  for _, junction in ipairs(plan.rules) do
    if junction.place == place then
      return junction.rule == "signals"
    end
  end
  return profile == "high_street" and not plan.edges[place] and not plan.bridges[place]
end

-- One road from each place on the street to the next, all on one smooth curve.
---@param plan town.Plan
---@param street town.Street
---@param nodes table<string, byway.Node>
---@param ground town.Land
---@param frontages town.Frontage[]
local function lay(plan, street, nodes, ground, frontages)
  local knots = {}
  for index, stop in ipairs(street.course) do
    knots[index] = position(plan, stop)
  end
  local from, profile, line = street.course[1], street.profile, {}
  for index = 2, #knots do
    shapes.add_span(knots, index - 1, line)
    local to = street.course[index]
    if type(from) == "string" and type(to) == "string" then
      local road = map.road(node_at(plan, nodes, from), node_at(plan, nodes, to), {
        name = street.name,
        profile = profile,
        through = { table.unpack(line, 2) },
        level = plan.bridges[from] and 1 or 0,
        from_crossing = has_crossing(plan, profile, from),
        to_crossing = has_crossing(plan, profile, to) and not plan.bridges[from],
      })
      table.insert(line, knots[index])
      ground:take_band(line, road.width)
      if profile == "high_street" and road.level == 0 then
        map.area(shapes.ribbon(line, FORECOURTS_WIDTH), { surface = palette.forecourt })
      end
      table.insert(frontages, { road = road, profile = profile })
      from, profile, line = to, street.changes and street.changes[to] or profile, {}
    end
  end
end

---@param plan town.Plan
---@param ground town.Land
---@return town.Frontage[]
function streets.build(plan, ground)
  local nodes, frontages = {}, {}
  for _, street in ipairs(plan.streets) do
    lay(plan, street, nodes, ground, frontages)
  end
  for _, junction in ipairs(plan.rules) do
    local node = nodes[junction.place]
    map.junction(node, junction.rule)
    ground:take(land.disc(node.x, node.y, junction.reach or 0))
  end
  for _, node in ipairs(map.nodes()) do
    ground:take(land.clearance(node))
  end
  return frontages
end

return streets
