-- What the player has clicked: a vehicle, a person, a junction or a street. The last two are kept as a place on the
-- map, so that they are found again after an edit, a rewind or a restart.
local people = require("people")

local view, watch = byway.view, byway.watch

local selection = {}

local REFINDING_REACH = 6 -- metres
local WALKER_RADIUS, FURTHEST_WALKER = 0.3, 2 -- metres; from afar a click is meant for the street

local memory = view.memory("ui.selection")
---@type {revision: integer?, thing: any}
local found = {}

---@alias ui.Kind "vehicle"|"person"|"walker"|"junction"|"street"

---@param x number
---@param y number
---@param reach number
---@return ui.Kind?, any
function selection.under(x, y, reach)
  local person, vehicle = people.walking_near(x, y, reach), watch.vehicle_at(x, y, reach)
  local walker = byway.walking.near(x, y, math.min(reach + WALKER_RADIUS, FURTHEST_WALKER))[1]
  if (person or walker) and not watch.vehicle_at(x, y, 0) then
    return person and "person" or "walker", person or walker
  elseif vehicle then
    return "vehicle", vehicle
  end
  local junction = watch.junction_at(x, y, reach)
  if junction and #junction.arms > 2 then
    return "junction", junction
  end
  local lane = watch.lane_at(x, y, junction and reach + REFINDING_REACH or reach)
  return lane and "street", lane
end

---With no kind, nothing is selected.
---@param kind ui.Kind?
---@param thing any
function selection.set(kind, thing)
  memory.kind, memory.vehicle, found = kind, kind == "vehicle" and thing or nil, {}
  memory.person = kind == "person" and thing.number or nil
  memory.walker = kind == "walker" and thing or nil
  if kind == "junction" then
    memory.x, memory.y = thing.x, thing.y
  elseif kind == "street" then
    memory.x, memory.y = thing:point(thing.length / 2)
  end
end

---@return any
function selection.thing()
  if memory.kind == "vehicle" or not memory.kind then
    return memory.vehicle
  elseif memory.kind == "person" then
    return people.get(memory.person)
  elseif memory.kind == "walker" then
    return memory.walker
  elseif found.revision ~= watch.map_revision() then
    local find = memory.kind == "junction" and watch.junction_at or watch.lane_at
    found = { revision = watch.map_revision(), thing = find(memory.x, memory.y, REFINDING_REACH) }
  end
  return found.thing
end

---@return ui.Kind?
function selection.kind()
  return selection.thing() and memory.kind
end

-- The map may then be another, whatever its revision says.
byway.on("rewind", function()
  found = {}
end)

return selection
