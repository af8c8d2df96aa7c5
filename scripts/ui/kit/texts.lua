-- Controls that only say something.
local icons = require("ui.icons")
local layout = require("ui.kit.layout")
local theme = require("ui.theme")

local draw, lettering = byway.draw, theme.lettering

local texts = {}

local LINE_HEIGHT = 1.35 -- ems

---@class ui.TextOptions
---@field faint? boolean
---@field bold? boolean
---@field colour? string
---@field size? number

---A paragraph. In a row it is one line, level with the buttons.
---@param text any
---@param options? ui.TextOptions
function texts.text(text, options)
  options = options or {}
  local size = options.size or options.faint and 12 or 13
  local style = lettering(options.colour or options.faint and theme.FAINT_INK or theme.INK, size, options.bold)
  local sheet, shown = layout.sheet(), tostring(text)
  if sheet.row_x then
    local x, y, width = layout.place((draw.measure(shown, style)), theme.CONTROL_HEIGHT)
    draw.text(theme.shorten(shown, width, style), x, y + theme.CONTROL_HEIGHT / 2, style)
    return
  end
  local lines = theme.wrap(shown, math.min(sheet.width, 1e4), style)
  shown = table.concat(lines, "\n")
  local height = math.ceil(math.max(#lines, 1) * LINE_HEIGHT * size)
  local x, y = layout.place(sheet.width == math.huge and draw.measure(shown, style) or nil, height)
  draw.text(shown, x, y + height / 2, style)
end

---@param text string
function texts.heading(text)
  local x, y, width = layout.place(nil, 22)
  local style = lettering(theme.INK, 13, true)
  draw.text(theme.shorten(text, width, style), x, y + 13, style)
end

---@param text string
function texts.warning(text)
  local style = lettering(theme.ALARM, 12)
  local lines = theme.wrap(text, layout.room() - 40, style)
  local height = math.ceil(#lines * LINE_HEIGHT * 12) + 12
  local x, y, width = layout.place(nil, height)
  draw.box(x, y, width, height, { colour = theme.PALE_ALARM, rounding = theme.ROUNDING })
  icons.draw("warning", x + 16, y + 14, 16, theme.ALARM)
  draw.text(table.concat(lines, "\n"), x + 32, y + height / 2, style)
end

---A label on the left, and its value on the right.
---@param label string
---@param value any
---@param colour? string
function texts.value(label, value, colour)
  local x, y, width = layout.place(nil, 18)
  local label_style, style = lettering(theme.FAINT_INK, 12), lettering(colour or theme.INK, 12, true, 1)
  local shown = theme.shorten(tostring(value), math.max(width - draw.measure(label, label_style) - 8, width / 2), style)
  draw.text(theme.shorten(label, width - draw.measure(shown, style) - 8, label_style), x, y + 9, label_style)
  draw.text(shown, x + width, y + 9, style)
end

---A rule across the card, or down a row.
function texts.separator()
  local style = { colour = theme.RULE }
  if layout.sheet().row_x then
    local x, y = layout.place(5, theme.CONTROL_HEIGHT)
    draw.box(x + 2, y + 6, 1, theme.CONTROL_HEIGHT - 8, style)
  else
    local x, y, width = layout.place(nil, 5)
    draw.box(x, y + 2, width, 1, style)
  end
end

---More room before the next control, or with a negative number less.
---@param pixels number
function texts.space(pixels)
  local sheet = layout.sheet()
  if sheet.row_x then
    sheet.row_x = sheet.row_x + pixels
  else
    sheet.y = sheet.y + pixels
  end
end

return texts
