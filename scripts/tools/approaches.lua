-- The markers that choose a junction's priority road, its banned turns and its crossings.
local edits = require("tools.edits")
local markers = require("tools.markers")
local theme = require("ui.theme")

local map = byway.map

local approaches = {}

local OFF = "#5d6470"
local DIAMOND, TRIANGLE = "M12 3l9 9-9 9-9-9z", "M4 6h16l-8 14z"
local STRIPES = "M6 6v12M12 6v12M18 6v12"

---A click makes an arm part of the main road, in place of the one that has been so for longer.
---@param junction byway.Junction
---@param set tools.SetParams
---@return tools.Marker[]
function approaches.priorities(junction, set)
  local list, is_main = {}, junction.state.is_main
  local kept = junction.params.main and junction.params.main[2]
  for index, arm in ipairs(junction.arms) do
    kept = edits.exists(kept) and kept or is_main[index] and arm.road or nil
    list[index] = {
      arm = arm,
      label = ("%s from the %s"):format(is_main[index] and "Priority" or "Gives way", edits.arm_name(arm)),
      icon = is_main[index] and DIAMOND or TRIANGLE,
      colour = is_main[index] and "#c98a00" or OFF,
      press = function()
        if arm.road ~= kept then
          set("Choose the priority road", { main = { kept or arm.road, arm.road } })
        end
      end,
    }
  end
  return list
end

-- The shortest chain of roads from a node to an arm, through the roads that lie within the junction.
---@param junction byway.Junction
---@param movement tools.Movement
---@return byway.Road[]
local function roads_of(junction, movement)
  local first, last = movement.from.road, movement.to.road
  local function inner_end(arm)
    return arm.road.from == arm.far_node and arm.road.to or arm.road.from
  end
  local queue, ways = { inner_end(movement.from) }, { [inner_end(movement.from)] = { first } }
  for _, node in ipairs(queue) do
    for _, road in ipairs(node.roads) do
      local beyond = road.from == node and road.to or road.from
      if not ways[beyond] and #road.lanes == 0 and beyond.junction == junction then
        ways[beyond] = { table.unpack(ways[node]) }
        table.insert(ways[beyond], road)
        table.insert(queue, beyond)
      end
    end
  end
  local roads = ways[inner_end(movement.to)] or { first }
  table.insert(roads, last)
  return roads
end

---@param movement tools.Movement
---@return byway.Road[][]
local function bans_on(movement)
  local bans = {}
  for _, ban in ipairs(movement.to.road.bans) do
    bans[#bans + 1] = ban[1] == movement.from.road and ban or nil
  end
  return bans
end

---@param junction byway.Junction
---@return tools.Marker[]
function approaches.bans(junction)
  local list = {}
  for _, movement in ipairs(markers.movements(junction)) do
    local bans = bans_on(movement)
    local function toggle()
      for _, ban in ipairs(bans) do
        map.unban(ban)
      end
      if #bans == 0 then
        map.ban(roads_of(junction, movement))
      end
    end
    if bans[1] or movement.turns[1] then
      table.insert(list, {
        arm = movement.from,
        movement = movement,
        label = movement.label .. (bans[1] and ": banned" or ""),
        icon = bans[1] and "close",
        colour = bans[1] and theme.ALARM or theme.ACCENT,
        press = function()
          edits.make(bans[1] and "Allow a turn" or "Ban a turn", toggle)
        end,
      })
    end
  end
  return list
end

---@param junction byway.Junction
---@return tools.Marker[]
function approaches.crossings(junction)
  local list = {}
  for index, arm in ipairs(junction.arms) do
    local option = arm.road.to == arm.far_node and "from_crossing" or "to_crossing"
    local is_there = arm.road[option]
    list[index] = {
      arm = arm,
      label = ("%s to the %s"):format(is_there and "Crossing" or "No crossing", edits.arm_name(arm)),
      icon = STRIPES,
      colour = is_there and theme.ACCENT or OFF,
      press = function()
        edits.make(is_there and "Remove a crossing" or "Add a crossing", function()
          map.change(arm.road, { [option] = not is_there })
        end)
      end,
    }
  end
  return list
end

return approaches
