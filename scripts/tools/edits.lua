-- What the tools share: making an edit, naming things, and the look of what is chosen.
local compass = require("study.compass")
local theme = require("ui.theme")
local messages = require("ui.messages")
local ui = require("ui.kit")

local map, sketch = byway.map, byway.sketch

local edits = {
  AT_ONCE = "Edited roads open at once",
  NODE_PIXELS = 12, -- within which a click picks a node
  ROAD_PIXELS = 6, -- beyond its edge, for a road
}

local VERGE = 5.5 -- metres beyond the middle of a ring

---Makes one edit that can be undone, or tells the player why not.
---@param name string
---@param action fun(): any
---@return boolean made, any result
function edits.make(name, action)
  messages.forgive()
  local made, result = ui.attempt(map.edit, name, action)
  return made, made and result or nil
end

---Whether a node or a road is on the map that is now open.
---@param thing byway.Node|byway.Road|nil
---@return boolean
function edits.exists(thing)
  local known, exists = pcall(function()
    return thing and thing.exists
  end)
  return known and exists == true
end

---Removes a road or a node, and the nodes that this leaves without a road.
---@param thing byway.Node|byway.Road
---@param roads byway.Road[] that go with it
function edits.remove(thing, roads)
  edits.make(thing == roads[1] and "Remove a road" or "Remove a junction", function()
    local nodes = {}
    for _, road in ipairs(roads) do
      table.insert(nodes, road.from)
      table.insert(nodes, road.to)
    end
    map.remove(thing)
    for _, node in ipairs(nodes) do
      if node.exists and #node.roads == 0 then
        map.remove(node)
      end
    end
  end)
end

---Clears the ground for a junction that lays out a ring.
---@param node byway.Node
function edits.clear_ring(node)
  local junction = node.junction
  if junction and byway.definition("junction", junction.kind).setback and junction.params.radius then
    map.clear(node, junction.params.radius + VERGE)
  end
end

---The nearest node, or else the nearest road and the share of its length.
---@param pointer byway.Pointer
---@return byway.Node?, byway.Road?, number?
function edits.pick(pointer)
  local node = map.nearest_node(pointer.x, pointer.y, edits.NODE_PIXELS * pointer.metres_per_pixel)
  if node then
    return node
  end
  return nil, map.nearest_road(pointer.x, pointer.y, edits.ROAD_PIXELS * pointer.metres_per_pixel)
end

function edits.instant_checkbox()
  local tip = "Otherwise an edited road closes until those on it have left."
  local is_instant, changed = ui.checkbox("Build at once", map.instant(), { tip = tip })
  if changed then
    map.instant(is_instant)
  end
end

---@param road byway.Road
---@return string
function edits.road_name(road)
  return road.name or "another road"
end

---Such as "north", or "north-east".
---@param arm byway.Arm
---@return string
function edits.arm_name(arm)
  return compass.name(arm.heading)
end

---@param road byway.Road
---@param colour string with its alpha
function edits.mark_road(road, colour)
  sketch.path(road, { colour = colour, metres = road.width, width = 6 })
end

---@param x number
---@param y number
---@param colour string
---@param pixels? number
function edits.handle(x, y, colour, pixels)
  sketch.dot(x, y, (pixels or 5) + 2, { colour = theme.WHITE })
  sketch.dot(x, y, pixels or 5, { colour = colour })
end

return edits
