-- What is always shown, in pictures too: the title and the clock, the scale, and the map's credit.
local theme = require("ui.theme")

local widget, draw, view = byway.define.widget, byway.draw, byway.view

local MARGIN, PADDING = theme.MARGIN, theme.PADDING
local TITLE = { size = 16, bold = true, colour = theme.INK }
local DETAIL = { size = 12, colour = theme.FAINT_INK }
local FOOTNOTE = { size = 11, colour = theme.INK, anchor_y = 0.5 }
local FOOT_HEIGHT = 22
local LONGEST_SCALE_BAR = 110
local KEEPING_UP = 0.85 -- of the speed asked for

---@param seconds number
---@return string
local function clock(seconds)
  local whole = math.floor(seconds)
  return ("%d:%02d:%02d"):format(math.floor(whole / 3600), math.floor(whole / 60) % 60, whole % 60)
end

---@param status byway.Status
---@return string
local function pace(status)
  if status.paused then
    return "paused"
  elseif status.achieved_speed < KEEPING_UP * status.speed then
    return ("%.1f× of %g×"):format(status.achieved_speed, status.speed)
  end
  return ("%g×"):format(status.speed)
end

widget("title", {
  draw = function()
    local status = view.status()
    local title = status.title or "byway"
    local facts = { clock(byway.time()), ("%d vehicle%s"):format(status.vehicles, status.vehicles == 1 and "" or "s") }
    facts[#facts + 1] = status.interactive and pace(status) or nil
    local detail = table.concat(facts, "  ·  ")
    local title_width, title_height = draw.measure(title, TITLE)
    -- Measured with the widest digit, so that the card keeps still as the numbers change.
    local detail_width, detail_height = draw.measure(detail:gsub("%d", "4"), DETAIL)
    theme.card(MARGIN, MARGIN, math.max(title_width, detail_width) + 2 * PADDING, title_height + detail_height + 16)
    draw.text(title, MARGIN + PADDING, MARGIN + 8, TITLE)
    draw.text(detail, MARGIN + PADDING, MARGIN + 8 + title_height, DETAIL)
  end,
})

-- The greatest of 1, 2, 5, 10, 20 and so on that is no more than `most`.
---@param most number
---@return number
local function round_length(most)
  local unit = 10 ^ math.floor(math.log(most, 10))
  return unit * (most >= 5 * unit and 5 or most >= 2 * unit and 2 or 1)
end

-- Draws the credit in the corner, and returns the height that it takes.
---@param credit string?
---@param right number
---@param bottom number
---@return number
local function draw_credit(credit, right, bottom)
  if not credit then
    return 0
  end
  local width = draw.measure(credit, FOOTNOTE) + 16
  theme.card(right - width, bottom - FOOT_HEIGHT, width, FOOT_HEIGHT)
  draw.text(credit, right - width + 8, bottom - FOOT_HEIGHT / 2, FOOTNOTE)
  return FOOT_HEIGHT + 6
end

---@param pixels_per_metre number
---@param right number
---@param bottom number
local function draw_scale(pixels_per_metre, right, bottom)
  local metres = round_length(LONGEST_SCALE_BAR / pixels_per_metre)
  local label = metres >= 1000 and ("%g km"):format(metres / 1000) or ("%g m"):format(metres)
  local length = metres * pixels_per_metre
  local width = draw.measure(label, FOOTNOTE) + length + 26
  local middle, finish = bottom - FOOT_HEIGHT / 2, right - 10
  local rule = { colour = theme.INK, width = 1.5 }
  theme.card(right - width, bottom - FOOT_HEIGHT, width, FOOT_HEIGHT)
  draw.text(label, right - width + 8, middle, FOOTNOTE)
  draw.line(finish - length, middle + 3, finish, middle + 3, rule)
  draw.line(finish - length, middle + 3, finish - length, middle - 3, rule)
  draw.line(finish, middle + 3, finish, middle - 3, rule)
end

widget("scale_and_credit", {
  order = 100,
  draw = function(width, height)
    local status = view.status()
    local taken = draw_credit(status.credit, width - MARGIN, height - MARGIN)
    draw_scale(status.pixels_per_metre, width - MARGIN, height - MARGIN - taken)
  end,
})
