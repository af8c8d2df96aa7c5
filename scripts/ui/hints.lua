-- A few hints in the bottom left corner, until they have been read or dismissed.
local keys = require("ui.keys")
local overlays = require("ui.overlays")
local theme = require("ui.theme")
local tips = require("ui.kit.tips")
local tools = require("ui.tools")
local selection = require("ui.understand.selection")
local ui = require("ui.kit")

local view, window = byway.view, byway.window

local WIDTH, LEAST_WINDOW = 304, 900

-- The name in braces is an action, whose key takes its place.
local HINTS = {
  { "Why is it waiting?", "Click any vehicle to find out. Drag to look around, and scroll to zoom." },
  { "Change the streets", "The tools on the left draw roads and rebuild junctions under the traffic. {undo} undoes." },
  {
    "See what is going on",
    "Press {panel/overlays} to colour the streets by speed or delay, and {panel/charts} for charts.",
  },
  { "Bring your own town", "Press {open} for more worlds and for maps of real places. {palette} finds anything else." },
}

---@param action string
---@return string
local function key_of(action)
  return tips.key_label(keys.of(action) or action)
end

---@param number integer
local function fill(number)
  local finished = ui.title(HINTS[number][1])
  ui.text((HINTS[number][2]:gsub("{(.-)}", key_of)))
  ui.row(function()
    if ui.button(number < #HINTS and "Next" or "Done", { primary = true }) then
      window.remember("hints", number < #HINTS and number + 1 or "done")
    end
    ui.text(("%d of %d"):format(number, #HINTS), { faint = true })
  end)
  if finished then
    window.remember("hints", "done")
  end
end

byway.define.command("hints", {
  about = "Show the hints again",
  run = function()
    window.remember("hints", nil)
    tools.choose(nil)
  end,
})

byway.define.widget("hints", {
  order = 18,
  draw = function(width, height)
    local number = tonumber(window.recall("hints") or "1")
    if not HINTS[number] or width < LEAST_WINDOW or not view.status().interactive then
      return
    elseif number == 1 and selection.kind() == "vehicle" then
      window.remember("hints", 2)
    elseif tools.current() == "inspect" and not selection.thing() and not overlays.current() then
      local place = { x = theme.MARGIN, y = height - theme.MARGIN, width = WIDTH, anchor_y = 1, gap = 8 }
      ui.card("hints", place, fill, number)
    end
  end,
})
