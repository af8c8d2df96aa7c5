-- The panel of the world's own settings.
local ui = require("ui.kit")

local define, view = byway.define, byway.view

define.panel("world", {
  title = "This world",
  about = "Its settings. Change one and restart, and the charts compare the two runs.",
  icon = "settings",
  shortcut = "shift+c",
  order = 40,
  build = function()
    local own = view.memory("ui.world")
    if ui.button("Restart", { icon = "back", primary = own.changed and true, wide = true }) then
      view.perform("restart")
    end
    ui.text("Drivers change at once, and the streets and flows at a restart. It has the same seed.", { faint = true })
    local count, changed = ui.settings("world")
    own.changed = own.changed or changed and {} -- a table, so that it does not outlive the restart
    if count == 0 then
      ui.text("It has no settings.", { faint = true })
    end
  end,
})
