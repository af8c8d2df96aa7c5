-- The list of keys, in which the player can also choose others.
local keys = require("ui.keys")
local panels = require("ui.panels")
local ui = require("ui.kit")
local units = require("ui.units")

local define = byway.define

local MODIFIERS = { shift = true, ctrl = true, alt = true, gui = true }

local filter = ""
---@type string? the action that the next key is for
local choosing

---Those that have a key come first.
---@param category string
---@return ui.Item[]
local function items_of(category)
  local bound, unbound = {}, {}
  for _, action in ipairs(keys.actions()) do
    if action.entry.category == category and action.label:lower():find(filter:lower(), 1, true) then
      local item = { value = action.id, label = action.label, key = action.id ~= choosing and action.keys[1] or nil }
      item.note = action.id == choosing and "Press a key…" or nil
      table.insert(action.keys[1] and bound or unbound, item)
    end
  end
  return table.move(unbound, 1, #unbound, #bound + 1, bound)
end

local function build()
  ui.text(
    "Drag to pan, and scroll to zoom. Click a line to give it another key; Backspace leaves it none.",
    { faint = true }
  )
  filter = ui.field("Filter", filter, { icon = "search" })
  for _, category in ipairs({ "tool", "panel", "overlay", "command" }) do
    local items = items_of(category)
    if items[1] then
      ui.heading(units.label(category) .. "s")
      choosing = ui.list(category, items, choosing, { rows = #items })
    end
  end
  if ui.button("Back to the usual keys") then
    for _, action in ipairs(keys.actions()) do
      keys.choose(action.id, nil)
    end
  end
end

define.panel("help", {
  title = "Keys",
  about = "What each key does. Choose others here too.",
  icon = "help",
  shortcut = "h",
  order = 90,
  build = build,
})

define.widget("key_chooser", {
  order = 2000,
  input = function(input)
    choosing = input.kind ~= "press" and panels.is_open("help") and choosing or nil
    if not choosing or input.kind ~= "key_down" or MODIFIERS[input.text:match(" (%a+)$")] then
      return
    end
    local key = keys.name_of(input)
    for _, action in ipairs(keys.actions()) do
      if action.id ~= choosing and action.keys[1] == key then
        ui.notify(("That key no longer does “%s”."):format(action.label))
      end
    end
    if key ~= "escape" then
      keys.choose(choosing, key == "backspace" and "" or key)
    end
    choosing = nil
    return true
  end,
})

define.command("help", {
  about = "Show or hide the keys",
  run = function()
    panels.show("help", not panels.is_open("help"))
  end,
})
keys.bind("help", "f1")
