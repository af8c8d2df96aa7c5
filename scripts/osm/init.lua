-- The stock importer: what OpenStreetMap's tags mean to byway.
local areas = require("osm.areas")
local maths = require("maths")
local nodes = require("osm.nodes")
local profiles = require("osm.profiles")
local values = require("osm.values")
local ways = require("osm.ways")

local define, map, traffic = byway.define, byway.map, byway.traffic

local CREDIT = "© OpenStreetMap contributors"
local MAJOR_RANK = 7 -- a road this important does not just stop
local STOREY, USUAL_HEIGHT = 3, 7
local SIGNAL_SPREAD = 18
local MOST_AT_FIRST = 4000
local RESTRICTIONS = values.set(
  "no_left_turn no_right_turn no_u_turn no_straight_on no_entry no_exit "
    .. "only_straight_on only_left_turn only_right_turn only_u_turn"
)
-- Each group of users, and the words that tags have for it.
local GROUPS = {
  { name = "motor", words = { "motorcar", "motor_vehicle" } },
  { name = "bus", words = { "bus", "psv", "motor_vehicle" } },
  { name = "bicycle", words = { "bicycle" } },
}

local density = byway.setting("density", {
  default = 6,
  min = 0,
  max = 200,
  about = "Vehicles for each kilometre of an imported map's streets.",
})

---@param tags osm.Tags
---@return table?, string?
local function way(tags)
  if not (tags.highway or tags.railway or tags.waterway) or tags.service == "parking_aisle" then
    return nil
  end
  local found, reason = ways.profile(tags, map.driving_side())
  if not found or found.tunnel and not found.through then
    return nil, reason
  end
  return {
    profile = profiles.of(found),
    speed = maths.clamp(found.speed, 0.25, 100),
    rank = found.rank,
    level = found.level,
    name = found.name,
    role = found.roundabout and "roundabout" or nil,
    rule = found.roundabout and "roundabout_entry" or nil,
    major = found.rank >= MAJOR_RANK,
  }
end

---@param tags osm.Tags
---@param at_junction boolean
---@return table?
local function node(tags, at_junction)
  local control = nodes.control(tags)
  if not control then
    return nil
  elseif control.kind == "signal" then
    return { rule = "signals", facing = control.direction, spread = SIGNAL_SPREAD }
  elseif control.kind == "all_stop" or control.kind == "stop" and at_junction and tags.stop ~= "minor" then
    return { rule = "all_way_stop", facing = control.direction }
  elseif control.kind == "zebra" and not at_junction then
    return { crossing = true }
  elseif control.kind == "mini_roundabout" and at_junction then
    return { rule = "mini_roundabout" }
  elseif (control.kind == "stop" or control.kind == "give_way") and not at_junction then
    return { sign = control.kind, facing = control.direction }
  end
  return nil
end

---@param tags osm.Tags
---@return byway.AreaOptions?
local function area(tags)
  local kind = areas.kind(tags)
  if kind ~= "building" then
    return kind and { surface = kind }
  end
  local storeys = values.integer(tags["building:levels"], 1, 200)
  return {
    surface = "building",
    use = areas.use(tags),
    height = values.length(tags.height, 1, 1000) or storeys and storeys * STOREY or USUAL_HEIGHT,
  }
end

---@param tags osm.Tags
---@return table?
local function restriction(tags)
  local excepted = ";" .. (tags.except or ""):gsub("%s", "") .. ";"
  local kind, groups = tags.restriction, {}
  for _, group in ipairs(GROUPS) do
    local binds, exempt = tags.restriction, false
    for _, word in ipairs(group.words) do
      binds = binds or tags["restriction:" .. word]
      exempt = exempt or excepted:find(";" .. word .. ";", 1, true) ~= nil
    end
    kind = kind or binds
    groups[#groups + 1] = binds and not exempt and group.name or nil
  end
  return RESTRICTIONS[kind] and { kind = kind, groups = groups } or nil
end

---@param path string
---@param imported byway.Imported
local function finish(path, imported)
  local file = path:match("[^/]*$")
  map.describe({ title = file:match("^[^.]+") or file, credit = CREDIT })
  for _, remark in ipairs(imported.remarks) do
    print(("%s may be incomplete: its server said '%s'"):format(file, remark))
  end
  local parts = {}
  for reason, count in pairs(imported.skipped) do
    table.insert(parts, ("%s (%d)"):format(reason, count))
  end
  table.sort(parts)
  if #parts > 0 then
    print(("%s: skipped %s"):format(file, table.concat(parts, ", ")))
  end
end

---@param path string
local function open(path)
  map.import(path)
  local kilometres = map.reachable() / 1000
  if kilometres == 0 then
    print(("%s has no street that a car can drive"):format(path))
    return
  end
  local mix = { car = 86, van = 8, bicycle = map.reachable("bicycle") > 0 and 6 or 0 }
  traffic.keep(math.ceil(math.min(density * kilometres, MOST_AT_FIRST * density / 6)), { mix = mix, edges = 0.35 })
end

define.importer("osm", { open = open, way = way, node = node, area = area, restriction = restriction, finish = finish })
define.default("importer", "osm")
