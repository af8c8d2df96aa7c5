-- Which control the pointer and the keys belong to. Controls exist only while they are drawn, so an input is kept here
-- until the drawing that follows it, in which the control that it is meant for takes it.
local draw, widget = byway.draw, byway.define.widget

local pointer = byway.view.memory("ui.pointer")

---@class ui.Box
---@field x number
---@field y number
---@field width number
---@field height number

---@class ui.Touch
---@field x number of the pointer
---@field y number
---@field seconds number that the interface has been running
---@field event? byway.Input
---@field held? string the control on which the button went down
---@field last_pressed? string likewise, however long ago
---@field focus? string the control that takes the keys
---@field focus_seen? boolean it has been drawn in this frame
---@field card? string the one under the pointer
---@field tip? ui.Tip of the control under the pointer
local touch = { x = pointer.x or -1, y = pointer.y or -1, seconds = 0 }

local EDITING_CONTROL_KEYS = { a = true, c = true, v = true, x = true, left = true, right = true, backspace = true }

---@type (ui.Box|{id: string})[], (ui.Box|{id: string})[] from the lowest up
local cards, cards_so_far = {}, {}
local pressed_on_card, pressed_on_map, typing = false, false, false

---@param x number
---@param y number
---@param width number
---@param height number
---@return boolean
function touch.inside(x, y, width, height)
  return touch.x >= x and touch.x < x + width and touch.y >= y and touch.y < y + height
end

local function find_card()
  touch.card = nil
  for _, card in ipairs(pressed_on_map and {} or cards) do
    touch.card = touch.inside(card.x, card.y, card.width, card.height) and card.id or touch.card
  end
end

---Keeps the pointer in this box from the map, and from the cards drawn before it.
---@param id string
---@param x number
---@param y number
---@param width number
---@param height number
function touch.cover(id, x, y, width, height)
  cards_so_far[#cards_so_far + 1] = { id = id, x = x, y = y, width = width, height = height }
end

---The cards of the last frame, from the lowest up.
---@return ui.Box[]
function touch.cards()
  return cards
end

---Takes the waiting input if it is of this kind.
---@param kind string
---@return byway.Input?
function touch.take(kind)
  local event = touch.event
  if event and event.kind == kind then
    touch.event = nil
    draw.again()
    return event
  end
end

---@param input byway.Input
---@return boolean
local function is_for_field(input)
  if input.kind == "text" then
    return typing
  end
  local is_command = input.control and not input.alt and not EDITING_CONTROL_KEYS[input.text]
  typing = touch.focus ~= nil and not is_command and not input.text:match("^f%d+$")
  return typing
end

---@param input byway.Input
---@return boolean
local function is_for_cards(input)
  if input.kind == "press" then
    touch.focus = nil
    pressed_on_card, pressed_on_map = touch.card ~= nil, touch.card == nil
    return pressed_on_card
  elseif input.kind == "release" then
    local was_on_card = pressed_on_card
    pressed_on_card, pressed_on_map = false, false
    return was_on_card
  elseif input.kind == "key_down" or input.kind == "text" then
    return is_for_field(input)
  end
  return input.kind == "wheel" and touch.card ~= nil
end

widget("touch_first", {
  order = -1e6,
  update = function(seconds)
    touch.seconds = touch.seconds + seconds
  end,
  draw = function()
    cards_so_far, touch.focus_seen, touch.tip = {}, false, nil
  end,
})

widget("touch", {
  order = 20,
  input = function(input)
    if is_for_cards(input) then
      touch.event = input
      return true
    end
  end,
})

widget("touch_last", {
  order = 1e6,
  input = function(input)
    touch.x, touch.y, pointer.x, pointer.y = input.x, input.y, input.x, input.y
    find_card()
  end,
  draw = function()
    cards, touch.event = cards_so_far, nil
    touch.focus = touch.focus_seen and touch.focus or nil
    touch.held = pressed_on_card and touch.held or nil
    find_card()
  end,
})

return touch
