-- Working the controls from the keyboard. Tab goes from each to the next, in the order in which they are drawn.
local theme = require("ui.theme")
local touch = require("ui.kit.touch")

local draw, widget = byway.draw, byway.define.widget

local focus = {}

local KEYS = { ["return"] = "return", ["keypad enter"] = "return", space = "return" }
for _, name in ipairs({ "left", "right", "up", "down", "home", "end" }) do
  KEYS[name] = name
end

---@class ui.Stop
---@field id string
---@field is_field? boolean
---@field keeps_tab? boolean

---@type ui.Stop[], ui.Stop[]
local stops, stops_so_far = {}, {}
---@type string?, string?, string? the control with the ring, the one that Tab has just come to, and a key for the first
local ringed, arrived, waiting_key
local is_confined = false
---@type table<string, boolean>, table<string, boolean> the cards that have stops
local cards, cards_so_far = {}, {}
---@type string? the first control of the card that was opened last, where Tab begins
local newest

---Whether a control other than a field has the keys.
---@return boolean
function focus.is_taken()
  return ringed ~= nil
end

---Keeps Tab from the controls that have been drawn so far.
function focus.confine()
  stops_so_far, is_confined = {}, true
end

---Lets Tab come to a control. Gives the key that was pressed on it, if any; Space counts as `return`.
---@param stop ui.Stop
---@param sheet ui.Sheet
---@param box ui.Box
---@return string?
function focus.offer(stop, sheet, box)
  stops_so_far[#stops_so_far + 1] = stop
  if next(cards) and not cards[sheet.id] and not cards_so_far[sheet.id] then
    newest = stop.id
  end
  cards_so_far[sheet.id] = true
  if arrived == stop.id then
    sheet.reveal, arrived = box, nil
  end
  if ringed ~= stop.id then
    return nil
  end
  local key = waiting_key
  sheet.ring, waiting_key = box, nil
  if key then
    draw.again()
  end
  return key
end

---@param box ui.Box
function focus.draw_ring(box)
  local style = { colour = theme.ACCENT, rounding = theme.ROUNDING + 2, width = 2 }
  draw.box(box.x - 2, box.y - 2, box.width + 4, box.height + 4, style)
end

---@param id string?
---@return integer?
local function index_of(id)
  for index, stop in ipairs(id and stops or {}) do
    if stop.id == id then
      return index
    end
  end
end

---@param backwards boolean
local function move(backwards)
  local index = index_of(ringed or touch.focus or touch.last_pressed) or backwards and 1 or 0
  local stop = not touch.focus and stops[index_of(newest)] or stops[(index - (backwards and 2 or 0)) % #stops + 1]
  newest = nil
  arrived, ringed, touch.focus = stop.id, not stop.is_field and stop.id or nil, stop.is_field and stop.id or nil
end

---@param input byway.Input
---@return boolean
local function is_tab(input)
  return input.kind == "key_down" and input.text == "tab" and not input.control and not input.alt and #stops > 0
end

widget("focus_first", {
  order = -1e6,
  draw = function()
    stops_so_far, cards_so_far, is_confined = {}, {}, false
  end,
})

widget("focus_last", {
  order = 1e6,
  draw = function()
    stops, cards, waiting_key = stops_so_far, cards_so_far, nil
    ringed = index_of(ringed) and ringed or nil
  end,
})

widget("focus", {
  order = 21,
  input = function(input)
    local field = stops[index_of(touch.focus)]
    if is_tab(input) and (ringed or is_confined or field) and not (field and field.keeps_tab) then
      move(input.shift)
      return true
    elseif input.kind == "press" then
      ringed, newest = nil, nil
    elseif ringed and input.kind == "key_down" and not input.control and not input.alt then
      waiting_key = KEYS[input.text]
      ringed = input.text ~= "escape" and ringed or nil
      return waiting_key ~= nil or not ringed
    end
  end,
})

-- The first Tab comes here only if no tool or command has a use for it.
widget("focus_entry", {
  order = -60,
  input = function(input)
    if is_tab(input) then
      move(input.shift)
      return true
    end
  end,
})

return focus
