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

local CORNER_CLEARANCE = 3.5 -- m beyond the widest road, for the rounded kerbs of a junction
local FORECOURTS_WIDTH = 44 -- m of paving along the high street, which shows between the shops
local LOOP_RADIUS = 10.5 -- m, with its pavement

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
      })
      table.insert(line, knots[index])
      ground:take_band(line, road.width)
      if profile == "high_street" and road.level == 0 then
        map.area(shapes.ribbon(line, FORECOURTS_WIDTH), { surface = palette.yard })
      end
      table.insert(frontages, { road = road, profile = profile })
      from, profile, line = to, street.changes and street.changes[to] or profile, {}
    end
  end
end

-- The ground that a node needs. At a fork it lies towards the side road, for the kerb opposite runs straight on.
---@param node byway.Node
---@return town.Plot
local function clearance(node)
  if #node.roads == 1 and not node.edge then
    return land.disc(node.x, node.y, LOOP_RADIUS)
  end
  local x, y, widest = node.x, node.y, 0
  local corner = #node.roads > 2 and CORNER_CLEARANCE or 0
  for _, road in ipairs(node.roads) do
    local _, _, heading = road:point(road.from == node and 0 or 1)
    local outwards = road.from == node and corner or -corner
    x, y = x + outwards * math.cos(heading), y + outwards * math.sin(heading)
    widest = math.max(widest, road.width)
  end
  return land.disc(x, y, widest / 2 + corner)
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
    ground:take(clearance(node))
  end
  return frontages
end

return streets
