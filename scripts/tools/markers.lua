-- Round buttons on the map, in a row across each road that leads into a junction.
local edits = require("tools.edits")
local icons = require("ui.icons")
local maths = require("maths")
local theme = require("ui.theme")
local ui = require("ui.kit")

local draw, sketch, view = byway.draw, byway.sketch, byway.view

local markers = {}

local RADIUS, SPACING = 11, 25 -- pixels
local STAND_OFF, NEAREST = 24, 52 -- pixels beyond the junction's edge, and at least from its centre
local STRAIGHT, BACK = 0.7, 2.6

---@class tools.Marker
---@field arm byway.Arm
---@field label string
---@field colour string
---@field icon? string
---@field movement? tools.Movement
---@field press fun()
---@field x? number on the screen, once laid out
---@field y? number

---@class tools.Movement a way from one arm to another
---@field from byway.Arm
---@field to byway.Arm
---@field angle number to the left
---@field label string
---@field turns byway.Turn[] none while it is banned

---Where an arm meets its junction.
---@param arm byway.Arm
---@return number, number
local function mouth_of(arm)
  local entry, exit = arm.entries[1], arm.exits[1]
  local x, y = (entry or exit):point(entry and entry.length or 0)
  local _, share = arm.road:distance_to(x, y)
  x, y = arm.road:point(share)
  return x, y
end

---From each arm that traffic enters by to each other that it leaves by, from the driver's left to right.
---@param junction byway.Junction
---@return tools.Movement[]
function markers.movements(junction)
  local list, by_arms = {}, {}
  for _, from in ipairs(junction.arms) do
    local own = {}
    for _, to in ipairs(#from.entries > 0 and junction.arms or {}) do
      local angle = maths.wrap(to.heading - from.heading - math.pi)
      local way = math.abs(angle) < STRAIGHT and "Straight on"
        or math.abs(angle) > BACK and "Back"
        or angle > 0 and "Left"
        or "Right"
      if to ~= from and #to.exits > 0 then
        local label = ("%s from the %s"):format(way, edits.arm_name(from))
        table.insert(own, { from = from, to = to, angle = angle, label = label, turns = {} })
        by_arms[from.index .. " " .. to.index] = own[#own]
      end
    end
    table.sort(own, function(one, other)
      return one.angle > other.angle
    end)
    table.move(own, 1, #own, #list + 1, list)
  end
  for _, turn in ipairs(junction.turns) do
    local movement = by_arms[turn.from.index .. " " .. turn.to.index]
    table.insert(movement and movement.turns or {}, turn)
  end
  return list
end

---The middle of an arm's row, on the screen.
---@param junction byway.Junction
---@param arm byway.Arm
---@return number, number
local function row_place(junction, arm)
  local centre_x, centre_y = view.to_screen(junction.x, junction.y)
  local x, y = view.to_screen(mouth_of(arm))
  local out = math.max(STAND_OFF, NEAREST - math.sqrt((x - centre_x) ^ 2 + (y - centre_y) ^ 2))
  return x + out * math.cos(arm.heading), y - out * math.sin(arm.heading)
end

---How far north in the world its rows of markers reach.
---@param junction byway.Junction
---@return number
function markers.top(junction)
  local top = junction.y
  for _, arm in ipairs(junction.arms) do
    if arm.entries[1] or arm.exits[1] then
      top = math.max(top, select(2, view.to_world(row_place(junction, arm))))
    end
  end
  return top
end

---@param junction byway.Junction
---@param list tools.Marker[]
local function lay_out(junction, list)
  local counts, placed = {}, {}
  for _, marker in ipairs(list) do
    counts[marker.arm] = (counts[marker.arm] or 0) + 1
  end
  for _, marker in ipairs(list) do
    local arm = marker.arm
    local x, y = row_place(junction, arm)
    placed[arm] = (placed[arm] or 0) + 1
    local right = (placed[arm] - (counts[arm] + 1) / 2) * SPACING
    marker.x, marker.y = x - right * math.sin(arm.heading), y - right * math.cos(arm.heading)
  end
end

---@param junction byway.Junction
---@param list tools.Marker[]
---@param pointer byway.Pointer?
---@return tools.Marker?
function markers.under(junction, list, pointer)
  lay_out(junction, list)
  for _, marker in ipairs(pointer and list or {}) do
    if pointer and (marker.x - pointer.screen_x) ^ 2 + (marker.y - pointer.screen_y) ^ 2 <= (RADIUS + 1) ^ 2 then
      return marker
    end
  end
end

-- An arrow that comes from the marker's arm and turns as its movement does.
---@param marker tools.Marker
---@param movement tools.Movement
local function draw_arrow(marker, movement)
  local function step(x, y, heading, length)
    return x + length * math.cos(heading), y - length * math.sin(heading)
  end
  local style, onward = { colour = theme.WHITE, width = 2 }, movement.to.heading
  local x, y = step(marker.x, marker.y, onward, -2 * math.abs(math.sin(movement.angle)))
  x, y = step(x, y, movement.from.heading, -2 * math.abs(math.sin(movement.angle)))
  local tail_x, tail_y = step(x, y, movement.from.heading, 7)
  local tip_x, tip_y = step(x, y, onward, 7)
  draw.polyline({ tail_x, tail_y, x, y, tip_x, tip_y }, style)
  local left_x, left_y = step(tip_x, tip_y, onward + 2.4, 4.5)
  local right_x, right_y = step(tip_x, tip_y, onward - 2.4, 4.5)
  draw.polyline({ left_x, left_y, tip_x, tip_y, right_x, right_y }, style)
end

---@param junction byway.Junction
---@param list tools.Marker[]
---@param pointer byway.Pointer?
function markers.draw(junction, list, pointer)
  local hovered = markers.under(junction, list, pointer)
  for _, turn in ipairs(hovered and hovered.movement and hovered.movement.turns or {}) do
    sketch.path(turn, { colour = theme.SERIES[5], width = 4, arrow = true })
  end
  for _, marker in ipairs(list) do
    local x, y, radius = assert(marker.x), assert(marker.y), marker == hovered and RADIUS + 1 or RADIUS
    draw.circle(x, y, radius + 1.5, { colour = theme.WHITE })
    draw.circle(x, y, radius, { colour = marker.colour })
    if marker.icon then
      icons.draw(marker.icon, x, y, 15, theme.WHITE)
    else
      draw_arrow(marker, assert(marker.movement))
    end
    draw.name(marker.label, x - RADIUS, y - RADIUS, 2 * RADIUS, 2 * RADIUS)
  end
  if hovered then
    ui.callout(hovered.label, view.to_world(assert(hovered.x), assert(hovered.y)))
  end
end

return markers
