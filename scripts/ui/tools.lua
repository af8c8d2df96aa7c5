-- The tool in hand. This turns the pointer's presses and moves into its clicks and drags.
local catalogue = require("ui.catalogue")
local keys = require("ui.keys")
local touch = require("ui.kit.touch")

local view = byway.view

local tools = {}

local USUAL_TOOL = "inspect"
local DRAG_PIXELS = 8

---@class ui.Press
---@field x number
---@field y number
---@field pointer byway.Pointer
---@field button string
---@field moved? boolean far enough to be a drag
---@field taken? boolean by the tool
---@field cancelled? boolean

local memory = view.memory("ui.tools")
---@type string? the one whose `start` has been called
local started
---@type ui.Press?
local press
---@type {control: boolean?, alt: boolean?, shift: boolean?}, byway.Pointer?
local modifiers, last_hover = {}, nil

---The id of the tool in hand.
---@return string?
function tools.current()
  return catalogue.find("tool", memory.id) and memory.id or catalogue.find("tool", USUAL_TOOL) and USUAL_TOOL or nil
end

local function start_current()
  local id = tools.current()
  if id ~= started then
    local stopped = started
    started, press, last_hover = id, nil, nil
    if stopped then
      view.call("tool", stopped, "stop")
    end
    if id then
      view.call("tool", id, "start")
    end
  end
end

---@param callback string
---@param ... any
---@return any
local function call(callback, ...)
  start_current()
  return started and view.call("tool", started, callback, ...)
end

---Takes up a tool, or with no id puts it down.
---@param id? string
function tools.choose(id)
  if id then
    byway.definition("tool", id) -- so that a misspelt one fails here
  end
  memory.id = id
  start_current()
end

---@param clicks? integer
---@return byway.Pointer
local function pointer(clicks)
  local x, y = view.to_world(touch.x, touch.y)
  return {
    x = x,
    y = y,
    screen_x = touch.x,
    screen_y = touch.y,
    metres_per_pixel = view.to_world(touch.x + 1, touch.y) - x,
    clicks = clicks or 0,
    control = modifiers.control or false,
    alt = modifiers.alt or false,
    shift = modifiers.shift or false,
  }
end

---@return boolean
local function is_over_map()
  return touch.x >= 0 and not touch.card and not touch.held
end

local function hover_if_moved()
  if not is_over_map() or (press and press.moved) then
    return
  end
  local now, last = pointer(), last_hover
  local same_keys = last and last.shift == now.shift and last.control == now.control and last.alt == now.alt
  if not (last and same_keys and last.x == now.x and last.y == now.y) then
    call("hover", now)
    last_hover = now
  end
end

local function cancel()
  local was_dragging = press and press.taken
  -- The rest of a cancelled drag is nobody's.
  press = was_dragging and { x = 0, y = 0, pointer = pointer(), button = "left", cancelled = true } or nil
  if not call("cancel") and not was_dragging then
    tools.choose(nil)
  end
end

---Whether the tool keeps the move from the camera.
---@return boolean
local function move()
  if press and press.cancelled then
    return true
  elseif press and not press.moved and (touch.x - press.x) ^ 2 + (touch.y - press.y) ^ 2 >= DRAG_PIXELS ^ 2 then
    local own = press
    own.moved = true
    own.taken = own.button == "left" and call("grab", own.pointer) and true
  end
  if press and press.taken then
    call("drag", pointer())
  end
  return press ~= nil and (press.taken or not press.moved)
end

---@param input byway.Input
local function release(input)
  local own = press
  if not own or own.button ~= input.button then
    return
  end
  press = nil
  if own.cancelled then
    return
  elseif own.taken then
    call("drop", pointer())
  elseif not own.moved and own.button == "left" then
    hover_if_moved()
    call("click", pointer(input.clicks))
  elseif not own.moved and own.button == "right" then
    cancel()
  end
  last_hover = nil
end

---@param input byway.Input
---@return boolean
local function press_key(input)
  last_hover = nil
  if call("key", keys.name_of(input)) then
    return true
  elseif input.text == "escape" then
    cancel()
  end
  return input.text == "escape"
end

byway.define.widget("tools", {
  order = -20,

  update = function(seconds)
    hover_if_moved()
    call("update", seconds)
  end,

  draw = function()
    if view.status().interactive then
      call("draw", is_over_map() and pointer() or nil)
    end
  end,

  input = function(input)
    modifiers = input
    start_current()
    if input.kind == "press" and press and press.taken then
      cancel()
      return true
    elseif input.kind == "press" then
      press = { x = input.x, y = input.y, pointer = pointer(input.clicks), button = input.button }
    elseif input.kind == "move" then
      return move()
    elseif input.kind == "release" then
      release(input)
    end
    return input.kind == "key_down" and press_key(input)
  end,
})

keys.teach("tool", function(id)
  tools.choose(tools.current() ~= id and id or nil)
end)

return tools
