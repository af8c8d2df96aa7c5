-- The tool that sends people on foot from one click to the next.
local selection = require("ui.understand.selection")
local theme = require("ui.theme")
local ui = require("ui.kit")
local units = require("ui.units")

local sketch, walking = byway.sketch, byway.walking

local REACH = 60 -- m from a click to a footway
local SPACING = 0.6 -- m between those who start together
local GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
local GROUPS = { "1", "10", "100" }

local memory = byway.view.memory("walking.tool")
memory.group = memory.group or GROUPS[1]

---@type number[]?
local start

---@param pointer byway.Pointer
---@return number[]?
local function footway_at(pointer)
  local x, y, level = walking.nearest({ pointer.x, pointer.y }, REACH)
  return x and { x, y, level }
end

---A group starts as a sunflower's seeds lie, so that nobody stands on another.
---@param from number[]
---@param to number[]
local function send_group(from, to)
  for index = 0, tonumber(memory.group) - 1 do
    local radius, angle = SPACING * math.sqrt(index / 2), index * GOLDEN_ANGLE
    local place = { from[1] + radius * math.cos(angle), from[2] + radius * math.sin(angle), from[3] }
    local id = walking.start({ from = place, to = to })
    if id and index == 0 then
      selection.set("walker", id)
    end
  end
end

---@return boolean
local function cancel()
  local had_begun = start ~= nil
  start = nil
  return had_begun
end

byway.define.tool("walkers", {
  name = "Place walkers",
  about = "Send one person, or a crowd, on foot from here to there.",
  icon = "walker",
  shortcut = "shift+w",
  order = 51,
  cancel = cancel,
  stop = cancel,

  options = function()
    memory.group = ui.list("How many", GROUPS, memory.group, { rows = #GROUPS })
  end,

  hint = function()
    return start and "Now click where they are going." or "Click a pavement or a path where they start."
  end,

  click = function(pointer)
    local place = footway_at(pointer)
    if not start then
      start = place
    elseif place and walking.time(start, place) then
      send_group(start, place)
      start = nil
    end
  end,

  draw = function(pointer)
    local place = pointer and footway_at(pointer)
    if start then
      sketch.dot(start[1], start[2], 6, { colour = theme.SELECTED })
    end
    if place then
      sketch.dot(place[1], place[2], 4, { colour = theme.SELECTED })
    end
    if start and place then
      local seconds = walking.time(start, place)
      local text = seconds and units.duration(seconds) .. " on foot" or "Nobody can walk here from there"
      ui.callout(text, place[1], place[2], { warning = not seconds })
    end
  end,
})
