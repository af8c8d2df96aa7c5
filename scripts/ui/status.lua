-- What is always shown, in pictures too: the title and the clock, the scale, and the map's credit.
local clock = require("clock")
local layout = require("ui.kit.layout")
local menu = require("ui.menu")
local panels = require("ui.panels")
local theme = require("ui.theme")
local ui = require("ui.kit")
local units = require("ui.units")

local widget, draw, view = byway.define.widget, byway.draw, byway.view

local MARGIN, WIDEST_TITLE = theme.MARGIN, 240
local BESIDE_TITLE = { interactive = 70, pictured = 28 } -- the card's padding, and any button for the menu
local TITLE = theme.lettering(theme.INK, 15, true)
local DETAIL = theme.lettering(theme.FAINT_INK, 12)
local FOOTNOTE = { size = 11, colour = theme.INK, anchor_y = 0.5 }
local SEPARATOR = "  ·  "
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

---Measured with the widest digit, so that the card keeps still as the numbers change.
---@param detail string
---@return number
local function steady_width(detail)
  return (draw.measure(detail:gsub("%d", "4"), DETAIL))
end

---The time, the count and the pace, or as many of those as there is room for.
---@param status byway.Status
---@param room number
---@return string
local function describe(status, room)
  local has_only_birds = status.vehicles == 0 and status.birds > 0
  local count = has_only_birds and units.count(status.birds, "bird") or units.count(status.vehicles, "vehicle")
  local has_count = status.vehicles + status.birds > 0 or byway.map.bounds()
  local facts = { clock.matters() and clock.describe() or units.clock(byway.time()), has_count and count or nil }
  facts[#facts + 1] = status.interactive and pace(status) or nil
  while #facts > 1 and steady_width(table.concat(facts, SEPARATOR)) > room do
    table.remove(facts)
  end
  return theme.shorten(table.concat(facts, SEPARATOR), room, DETAIL)
end

---@param status byway.Status
---@param room number for the text
local function fill_title(status, room)
  if status.interactive then
    menu.button()
  end
  local title = theme.shorten(status.title or "byway", math.min(room, WIDEST_TITLE), TITLE)
  local detail = describe(status, room)
  local width = math.max(draw.measure(title, TITLE), steady_width(detail))
  local inset = status.interactive and 0 or 6
  local x, y = layout.place(width + 8 + inset, 38)
  draw.text(title, x + inset, y + 10, TITLE)
  draw.text(detail, x + inset, y + 29, DETAIL)
end

widget("title", {
  order = 20,
  draw = function(width)
    local status = view.status()
    local taken = status.interactive and BESIDE_TITLE.interactive + theme.GAP + panels.bar_width(width)
      or BESIDE_TITLE.pictured
    local room = math.max(width - 2 * MARGIN - taken, 0)
    ui.card("title", { x = MARGIN, y = MARGIN, padding = 7 }, ui.row, fill_title, status, room)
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
