-- The list of keys.
local keys = require("ui.keys")

byway.define.panel("help", {
  title = "Keys",
  icon = "help",
  order = 90,
  build = function(ui)
    local items = {}
    for _, action in ipairs(keys.actions()) do
      items[#items + 1] = action.keys[1] and { value = action.id, label = action.label, key = action.keys[1] }
    end
    ui.list("Keys", items, nil, { rows = 14 })
  end,
})

byway.define.command("help", {
  about = "All keys",
  run = function()
    local panels = require("ui.panels")
    panels.show("help", not panels.is_open("help"))
  end,
})
keys.bind("help", "h", "f1")
