-- At the bottom, in the middle: the pace, and going back in time.
local keys = require("ui.keys")
local maths = require("maths")
local theme = require("ui.theme")
local ui = require("ui.kit")
local units = require("ui.units")

local define, draw, view = byway.define, byway.draw, byway.view

local BUTTON, REWIND_WIDTH, SHORT_REWIND = 32, 420, 10
local JUMPS = { { "Back a minute", -60 }, { "Back 10 s", -SHORT_REWIND }, { "To the latest", math.huge } }

local memory = view.memory("ui.rewind")

---@param command string
---@param icon string
---@param label string
---@param selected? boolean
local function command_button(command, icon, label, selected)
  local look =
    { icon = icon, icon_only = true, flat = true, size = BUTTON, key = keys.of(command), selected = selected }
  if ui.button(label, look) then
    view.perform(command)
  end
end

---@param status byway.Status
local function fill_bar(status)
  command_button("rewind", "back", "Rewind", memory.open)
  ui.separator()
  command_button("slower", "slower", "Slower")
  command_button("pause", status.paused and "play" or "pause", status.paused and "Go on" or "Pause", status.paused)
  command_button("faster", "faster", "Faster")
  local pace = status.speed < 1 and ("1/%g×"):format(1 / status.speed) or ("%g×"):format(status.speed)
  if ui.button(pace, { flat = true, size = BUTTON, width = 46, tip = "Back to real time" }) then
    view.perform("real_time")
  end
  command_button("step", "step", "One step")
  if status.recording then
    ui.separator()
    local area = ui.area("Recording", BUTTON, 16)
    draw.circle(area.x + 10, area.y + BUTTON / 2, 5, { colour = theme.ALARM })
    if ui.button("End the recording", { flat = true, size = BUTTON, key = keys.of("record") }) then
      view.record(false)
    end
  end
end

---@param time number
local function go_to(time)
  local history = byway.saves.history()
  byway.saves.rewind(maths.clamp(time, history.from, history.to))
end

---@param history {from: number, to: number, edits: number[]}
local function show_timeline(history)
  local options = { step = 1, format = units.clock }
  local time = ui.slider_on_release("Time", byway.time(), history.from, history.to, options)
  if time then
    go_to(time)
  end
  local strip = ui.area("Edits", 4)
  for _, edit in ipairs(history.edits) do
    local share = (edit - history.from) / (history.to - history.from)
    if share >= 0 and share <= 1 then
      draw.circle(strip.x + 7 + share * (strip.width - 14), strip.y, 2.5, { colour = theme.SERIES[2] })
    end
  end
end

local function fill_rewind()
  memory.open = not ui.title("Rewind")
  local history = byway.saves.history()
  if history.to - history.from < 1 then
    return ui.text("There is nothing to go back to yet.", { faint = true })
  end
  show_timeline(history)
  ui.row(function()
    for _, jump in ipairs(JUMPS) do
      if ui.button(jump[1], { enabled = jump[2] < 0 or byway.time() < history.to }) then
        go_to(byway.time() + jump[2])
      end
    end
  end)
  ui.text("What you did is done again as it plays on. Change a rule to see what would have happened.", { faint = true })
end

define.command("rewind", {
  about = "Rewind",
  shortcut = "shift+backspace",
  run = function()
    memory.open = not memory.open
  end,
})

define.command("back", {
  about = "Go back 10 seconds",
  shortcut = ",",
  run = function()
    go_to(byway.time() - SHORT_REWIND)
  end,
})

define.widget("time_bar", {
  order = 22,
  draw = function(width, height)
    local status = view.status()
    if not status.interactive then
      return
    end
    local place = { x = width / 2, y = height - theme.MARGIN, anchor_x = 0.5, anchor_y = 1, padding = 4, gap = 2 }
    local bar = ui.card("time_bar", place, ui.row, fill_bar, status)
    if memory.open then
      place = { x = width / 2, y = bar.y - theme.GAP, anchor_x = 0.5, anchor_y = 1 }
      place.width = math.min(REWIND_WIDTH, width - 2 * theme.MARGIN)
      ui.card("rewind", place, fill_rewind)
    end
  end,
})
