-- The menu under the button in the top left corner.
local keys = require("ui.keys")
local theme = require("ui.theme")
local touch = require("ui.kit.touch")
local ui = require("ui.kit")

local menu = {}

local TOP, WIDTH = 70, 250
local GROUPS = {
  { { "new", "file" }, { "open", "folder" }, { "save", "save" }, { "save_as", "export" }, { "restart", "back" } },
  { { "import_ground", "world" }, { "export_geojson", "layers" } },
  { { "picture", "camera" }, { "record", "film" }, { "console", "console" } },
  { { "panel/preferences", "settings" }, { "panel/help", "help" }, { "quit", "close" } },
}

local is_open = false

function menu.button()
  if ui.button("Menu", { icon = "menu", icon_only = true, flat = true, size = 38, selected = is_open }) then
    is_open = not is_open
  end
end

local function fill()
  for index, group in ipairs(GROUPS) do
    local items = {}
    for _, line in ipairs(group) do
      local action = keys.action(line[1])
      items[#items + 1] = action and { value = action, label = action.label, icon = line[2], key = action.keys[1] }
    end
    if index > 1 then
      ui.separator()
    end
    local chosen = ui.list("Menu items", items, nil)
    if chosen then
      is_open = false
      keys.perform(chosen)
    end
  end
end

byway.define.widget("menu", {
  order = 100,
  draw = function(_, height)
    if is_open and byway.view.status().interactive then
      local place = { x = theme.MARGIN, y = TOP, width = WIDTH, padding = 6, gap = 2 }
      place.most_height = height - TOP - theme.MARGIN
      ui.card("menu", place, fill)
    end
  end,
  input = function(input)
    local is_elsewhere = input.kind == "press" and touch.card ~= "menu" and touch.card ~= "title"
    if is_open and (is_elsewhere or input.kind == "key_down") then
      is_open = false
      return input.text == "escape" or is_elsewhere and not touch.card
    end
  end,
})

return menu
