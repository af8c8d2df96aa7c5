-- The tools that edit the map, and the commands that go with them.
local edits = require("tools.edits")
local history = require("tools.history")
local ui = require("ui.kit")

local define, map = byway.define, byway.map

require("tools.road")
require("tools.select")
require("tools.junction")
require("tools.bulldozer")

define.command("undo", {
  about = "Undo",
  icon = "undo",
  shortcut = "ctrl+z",
  order = 10,
  enabled = function()
    return history.undoer() ~= nil
  end,
  run = function()
    ui.notify("Undone: " .. ((history.undoer() or map.undo)() or "nothing"):lower())
  end,
})

define.command("redo", {
  about = "Redo",
  icon = "redo",
  shortcut = "ctrl+shift+z",
  order = 11,
  enabled = function()
    return history.redoer() ~= nil
  end,
  run = function()
    ui.notify("Redone: " .. ((history.redoer() or map.redo)() or "nothing"):lower())
  end,
})
require("ui.keys").bind("redo", "ctrl+y")

define.command("instant_building", {
  about = "Build at once, or with road works",
  shortcut = "i",
  run = function()
    ui.notify(map.instant(not map.instant()) and edits.AT_ONCE or "Edited roads close for road works")
  end,
})
