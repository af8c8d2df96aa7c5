-- In the top right corner: an error until it is mended, or else for a moment what has just happened.
local theme = require("ui.theme")

local draw, view = byway.draw, byway.view

local MARGIN, PADDING = theme.MARGIN, theme.PADDING
local WIDEST, MOST_LINES = 560, 8
local TITLE_WIDTH, TITLE_HEIGHT = 260, 64 -- the room that the title needs

---@param text string
---@param window_width number
---@param paper string
---@param ink string
local function draw_message(text, window_width, paper, ink)
  local style = { size = 13, colour = ink }
  local lines = theme.wrap(text, math.min(WIDEST, window_width - 2 * (MARGIN + PADDING)), style)
  local wrapped = table.concat(lines, "\n", 1, math.min(#lines, MOST_LINES))
  local width, height = draw.measure(wrapped, style)
  local x = window_width - MARGIN - width - 2 * PADDING
  local y = MARGIN + (x < TITLE_WIDTH and TITLE_HEIGHT or 0)
  theme.card(x, y, width + 2 * PADDING, height + 16, paper)
  draw.text(wrapped, x + PADDING, y + 8, style)
end

byway.define.widget("messages", {
  order = 50,
  draw = function(width)
    local status = view.status()
    if status.interactive and status.problem then
      draw_message(status.problem, width, theme.ALARM, "#ffffff")
    elseif status.interactive and status.notice then
      draw_message(status.notice, width, theme.PAPER, theme.INK)
    end
  end,
})
