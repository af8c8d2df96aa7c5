-- What a key can ask for.
local camera = require("ui.camera")
local keys = require("ui.keys")
local maths = require("maths")

local view = byway.view

local PAN_PER_PRESS, PAN_PER_SECOND = 30, 700 -- pixels
local ZOOM_PER_PRESS, ZOOM_PER_SECOND = 1.2, 4
local SLOWEST, FASTEST = 1 / 8, 64

local defined = 10

---They are listed in the order in which they come here.
---@param id string
---@param definition byway.Command
local function command(id, definition)
  defined = defined + 1
  definition.order = defined
  byway.define.command(id, definition)
end

---@param direction string
---@param x number
---@param y number
local function define_pan(direction, x, y)
  command("pan_" .. direction, {
    about = "Pan " .. direction,
    run = function()
      camera.pan(x * PAN_PER_PRESS, y * PAN_PER_PRESS)
    end,
    hold = function(seconds)
      camera.pan(x * PAN_PER_SECOND * seconds, y * PAN_PER_SECOND * seconds)
    end,
  })
end

---@param direction string
---@param sign number
local function define_zoom(direction, sign)
  command("zoom_" .. direction, {
    about = "Zoom " .. direction,
    run = function()
      camera.zoom(ZOOM_PER_PRESS ^ sign)
    end,
    hold = function(seconds)
      camera.zoom(ZOOM_PER_SECOND ^ (sign * seconds))
    end,
  })
end

---@param factor number
---@return fun()
local function change_speed(factor)
  return function()
    view.set_speed(maths.clamp(view.status().speed * factor, SLOWEST, FASTEST))
  end
end

define_pan("left", 1, 0)
define_pan("right", -1, 0)
define_pan("up", 0, 1)
define_pan("down", 0, -1)
define_zoom("in", 1)
define_zoom("out", -1)
command("fit", { about = "Whole map", run = camera.fit })

command("pause", {
  about = "Pause",
  run = function()
    view.set_paused(not view.status().paused)
  end,
})
command("step", { about = "One step", run = view.step })
command("slower", { about = "Slower", run = change_speed(1 / 2) })
command("faster", { about = "Faster", run = change_speed(2) })
command("real_time", {
  about = "Real time",
  run = function()
    view.set_speed(1)
  end,
})

command("picture", { about = "Save a picture", run = view.take_picture })
command("record", {
  about = "Start or end a GIF",
  run = function()
    view.record(not view.status().recording)
  end,
})
command("full_screen", { about = "Full screen", shortcut = "f11", run = byway.window.toggle_full_screen })
command("quit", { about = "Quit", run = view.quit })

keys.bind("pan_left", "left", "a")
keys.bind("pan_right", "right", "d")
keys.bind("pan_up", "up", "w")
keys.bind("pan_down", "down", "s")
keys.bind("zoom_in", "=", "+", "keypad +")
keys.bind("zoom_out", "-", "keypad -")
keys.bind("fit", "f", "home")
keys.bind("pause", "space")
keys.bind("step", ".")
keys.bind("slower", "[", "pagedown")
keys.bind("faster", "]", "pageup")
keys.bind("real_time", "1")
keys.bind("picture", "p", "f12")
keys.bind("record", "g")
keys.bind("quit", "ctrl+q")
