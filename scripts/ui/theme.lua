-- What the widgets share: colours, lettering, and the card that they sit on.
local draw = byway.draw

local theme = {
  MARGIN = 12, -- from the edge of the window
  PADDING = 12, -- inside a card
  INK = "#23272f",
  FAINT_INK = "#5d6470",
  PAPER = "#fdfdfaf0",
  ALARM = "#b3261e",
}

local ROUNDING = 8
local SHADOW_STEPS = 3

---@param x number
---@param y number
---@param width number
---@param height number
---@param colour? string
function theme.card(x, y, width, height, colour)
  for reach = 1, SHADOW_STEPS do
    local shadow = { colour = "#1c20300b", rounding = ROUNDING + reach }
    draw.box(x - reach, y - reach + 1, width + 2 * reach, height + 2 * reach, shadow)
  end
  draw.box(x, y, width, height, { colour = colour or theme.PAPER, rounding = ROUNDING })
end

---Breaks text into lines no wider than `width`, between words where it can.
---@param text string
---@param width number
---@param style byway.TextStyle
---@return string[]
function theme.wrap(text, width, style)
  local lines = {}
  for paragraph in text:gmatch("[^\n]+") do
    local line = ""
    for piece in paragraph:gmatch("[^ /]*[ /]?") do
      if line ~= "" and draw.measure(line .. piece, style) > width then
        table.insert(lines, line)
        line = ""
      end
      line = line .. piece
    end
    table.insert(lines, line)
  end
  return lines
end

return theme
