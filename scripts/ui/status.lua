-- What is always shown, in pictures too: the title and the clock, the scale, and the map's credit.
local clock = require("clock")
local layout = require("ui.kit.layout")
local menu = require("ui.menu")
local theme = require("ui.theme")
local ui = require("ui.kit")
local units = require("ui.units")

local widget, draw, view = byway.define.widget, byway.draw, byway.view

local MARGIN, WIDEST_TITLE = theme.MARGIN, 240
local TITLE = theme.lettering(theme.INK, 15, true)
local DETAIL = theme.lettering(theme.FAINT_INK, 12)
local FOOTNOTE = { size = 11, colour = theme.INK, anchor_y = 0.5 }
local FOOT_HEIGHT = 22
local LONGEST_SCALE_BAR = 110
local KEEPING_UP = 0.85 -- of the speed asked for

---@param status byway.Status
---@return string
local function pace(status)
  if status.paused then
    return "paused"
  elseif status.achieved_speed < KEEPING_UP * status.speed then
    return (status.achieved_speed < 0.1 and "%.2f× of %g×" or "%.1f× of %g×"):format(
      status.achieved_speed,
      status.speed
    )
  end
  return ("%g×"):format(status.speed)
end

---@param status byway.Status
local function fill_title(status)
  if status.interactive then
    menu.button()
  end
  local has_only_birds = status.vehicles == 0 and status.birds > 0
  local count = has_only_birds and units.count(status.birds, "bird") or units.count(status.vehicles, "vehicle")
  local has_count = status.vehicles + status.birds > 0 or byway.map.bounds()
  local facts = { clock.matters() and clock.describe() or units.clock(byway.time()), has_count and count or nil }
  facts[#facts + 1] = status.interactive and pace(status) or nil
  local title, detail = theme.shorten(status.title or "byway", WIDEST_TITLE, TITLE), table.concat(facts, "  ·  ")
  -- Measured with the widest digit, so that the card keeps still as the numbers change.
  local width = math.max(draw.measure(title, TITLE), (draw.measure(detail:gsub("%d", "4"), DETAIL)))
  local inset = status.interactive and 0 or 6
  local x, y = layout.place(width + 8 + inset, 38)
  draw.text(title, x + inset, y + 10, TITLE)
  draw.text(detail, x + inset, y + 29, DETAIL)
end

widget("title", {
  order = 20,
  draw = function()
    ui.card("title", { x = MARGIN, y = MARGIN, padding = 7 }, ui.row, fill_title, view.status())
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
  order = 18,
  draw = function(width, height)
    local status = view.status()
    local taken = draw_credit(status.credit, width - MARGIN, height - MARGIN)
    if view.orbit() == 0 then
      draw_scale(status.pixels_per_metre, width - MARGIN, height - MARGIN - taken)
    end
  end,
})
