-- Finds junctions and their arms on a map, by the names that people have for them.
local arms = require("study.arms")
local plain = require("study.plain")

local map = byway.map

local site = { entry = arms.entry, exit = arms.exit, middle = arms.middle, place = arms.place }

local ONE_JUNCTION = 60 -- streets that meet twice within this distance meet once
local MOST_NAMES = 12

---@param node byway.Node
---@param street string
---@return boolean
local function lies_on(node, street)
  for _, road in ipairs(node.roads) do
    if plain(road.name) == plain(street) then
      return true
    end
  end
  return false
end

---@param junction byway.Junction
---@param street string
---@return boolean
local function touches(junction, street)
  for _, node in ipairs(junction.nodes) do
    if lies_on(node, street) then
      return true
    end
  end
  return false
end

-- The names of the roads at these junctions.
---@param junctions byway.Junction[]
---@return string
local function street_names(junctions)
  local names, seen = {}, {}
  for _, junction in ipairs(junctions) do
    for _, arm in ipairs(junction.arms) do
      local name = arm.road.name
      names[#names + 1] = not seen[name or ""] and name or nil
      seen[name or ""] = true
    end
  end
  table.sort(names)
  return table.concat(names, ", ", 1, math.min(#names, MOST_NAMES)) .. (#names > MOST_NAMES and " and more" or "")
end

---@param junctions byway.Junction[]
---@param street string
---@return byway.Junction[]
local function along(junctions, street)
  local found = {}
  for _, junction in ipairs(junctions) do
    found[#found + 1] = touches(junction, street) and junction or nil
  end
  return found
end

---The node with this OpenStreetMap id.
---@param id integer
---@return byway.Node
function site.node(id)
  for _, node in ipairs(map.nodes()) do
    if node.osm_id == id then
      return node
    end
  end
  error(("node %s is not on this map, or no road ends or meets another there"):format(id), 2)
end

---A node of the junction where two streets meet.
---@param street string
---@param other string
---@return byway.Node
function site.junction(street, other)
  local all = map.junctions()
  local on_street = along(all, street)
  local found = along(on_street, other)
  if #on_street == 0 then
    error(("no street on this map is called '%s'; there are %s"):format(street, street_names(all)), 2)
  elseif #found == 0 then
    error(("'%s' does not meet '%s'; along it are %s"):format(street, other, street_names(on_street)), 2)
  end
  local best = found[1]
  for _, junction in ipairs(found) do
    if (junction.x - best.x) ^ 2 + (junction.y - best.y) ^ 2 > ONE_JUNCTION ^ 2 then
      local ids = ("%s and %s"):format(best.nodes[1].osm_id, junction.nodes[1].osm_id)
      error(("'%s' meets '%s' more than once; choose between the nodes %s"):format(street, other, ids), 2)
    end
    best = #junction.arms > #best.arms and junction or best
  end
  return best.nodes[1]
end

return site
