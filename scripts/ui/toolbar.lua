-- Down the left edge: the tools, and beside them the options of the one in hand. Its hint goes at the bottom.
local catalogue = require("ui.catalogue")
local keys = require("ui.keys")
local theme = require("ui.theme")
local tools = require("ui.tools")
local ui = require("ui.kit")

local draw, view = byway.draw, byway.view

local MARGIN = theme.MARGIN
local BUTTON, INSET, SPACING = 36, 4, 2
local TOP, BOTTOM_ROOM = 70, 76
local OPTIONS_WIDTH = 304

local toolbar = {}

---@type ui.CardOptions
local beside = { x = 0, y = 0 }

---Where a tool's options go.
---@return ui.CardOptions
function toolbar.beside()
  return beside
end

---@param actions ui.Action[]
local function add_buttons(actions)
  for _, action in ipairs(actions) do
    local entry = action.entry
    local is_tool = entry.category == "tool"
    local look = { icon = entry.icon or "tool", icon_only = true, flat = true, size = BUTTON, beside = true }
    look.primary, look.enabled = is_tool and entry.id == tools.current(), keys.is_enabled(action)
    look.tip, look.key = is_tool and entry.about or nil, action.keys[1]
    if ui.button(action.label, look) then
      keys.perform(action)
    end
  end
end

---@param height number
---@return ui.Box
local function draw_bar(height)
  local own, commands = {}, {}
  for _, action in ipairs(keys.actions()) do
    own[#own + 1] = action.entry.category == "tool" and action or nil
    commands[#commands + 1] = action.entry.category == "command" and action.entry.icon and action or nil
  end
  local room = height - TOP - BOTTOM_ROOM
  local columns = (#own + #commands) * (BUTTON + SPACING) + 4 * INSET > room and 2 or 1
  local width = columns * (BUTTON + SPACING) - SPACING + 2 * INSET
  local options =
    { x = MARGIN, y = TOP, width = width, padding = INSET, gap = SPACING, most_height = math.max(room, 90) }
  return ui.card("toolbar", options, function()
    ui.row(add_buttons, own)
    if commands[1] then
      ui.separator()
      ui.row(add_buttons, commands)
    end
  end)
end

---@param tool ui.Entry
local function fill_options(tool)
  ui.text(tool.name, { bold = true, size = 14 })
  view.call("tool", tool.id, "options", ui)
end

---@param hint string
---@param width number
---@param height number
local function draw_hint(hint, width, height)
  local style = theme.lettering(theme.WHITE, 12, false, 0.5)
  local text = table.concat(theme.wrap(hint, math.min(width - 80, 560), style), "\n")
  local text_width, text_height = draw.measure(text, style)
  local middle = height - 70 - text_height / 2
  local face = { colour = "#23272fd9", rounding = 13 }
  draw.box((width - text_width) / 2 - 12, middle - text_height / 2 - 5, text_width + 24, text_height + 10, face)
  draw.text(text, width / 2, middle, style)
end

byway.define.widget("toolbar", {
  order = 20,
  draw = function(width, height)
    if not view.status().interactive then
      return
    end
    local tool = catalogue.find("tool", tools.current())
    local hint = tool and view.call("tool", tool.id, "hint")
    if hint then
      draw_hint(tostring(hint), width, height)
    end
    local bar = draw_bar(height)
    beside = { x = bar.x + bar.width + theme.GAP, y = TOP, width = OPTIONS_WIDTH }
    beside.most_height = math.max(height - TOP - BOTTOM_ROOM, 90)
    if tool and tool.options then
      ui.card("tool/" .. tool.id, beside, fill_options, tool)
    end
  end,
})

return toolbar
