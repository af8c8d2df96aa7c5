-- A card holds controls. It takes its height from them, and scrolls if there is no room for that.
local focus = require("ui.kit.focus")
local layout = require("ui.kit.layout")
local theme = require("ui.theme")
local touch = require("ui.kit.touch")

local draw = byway.draw

local card = {}

---@class ui.CardOptions
---@field x number
---@field y number
---@field width? number without one, it is as wide as its contents, which must then have widths of their own
---@field most_height? number
---@field anchor_x? number which part is put at x: 0 for the left edge and 1 for the right
---@field anchor_y? number likewise, from the top
---@field padding? number
---@field gap? number
---@field colour? string

---@type table<string, {width: number, height: number, offset: number}> what each learnt when it was last drawn
local sizes = byway.view.memory("ui.cards")

---The height that a card would like.
---@param id string
---@return number
function card.full_height(id)
  return sizes[id] and sizes[id].height or 0
end

---@param id string
---@param offset number of its contents; math.huge shows their end
function card.scroll_to(id, offset)
  sizes[id] = sizes[id] or { width = 0, height = 0 }
  sizes[id].offset = math.min(offset, 1e9)
end

---@param sheet ui.Sheet
---@param body function
---@param ... any
local function fill(sheet, body, ...)
  body(...)
  if sheet.ring then
    focus.draw_ring(sheet.ring)
  end
end

---How far the contents must scroll for all of a control to show.
---@param control ui.Box
---@param shown ui.Box
---@return number
local function way_to(control, shown)
  local below = control.y + control.height + theme.PADDING - shown.y - shown.height
  return math.min(math.max(below, 0), control.y - theme.PADDING - shown.y)
end

---Draws a card and calls `body` to fill it. It works in any widget's `draw`.
---@param id string
---@param options ui.CardOptions
---@param body function
---@param ... any for `body`
---@return ui.Box
function card.show(id, options, body, ...)
  sizes[id] = sizes[id] or { width = 0, height = 0, offset = 0 }
  local size, padding = sizes[id], options.padding or theme.PADDING
  local width, height = options.width or size.width, math.min(size.height, options.most_height or math.huge)
  local x = math.floor(options.x - (options.anchor_x or 0) * width + 0.5)
  local y = math.floor(options.y - (options.anchor_y or 0) * height + 0.5)
  local box, top = { x = x, y = y, width = width, height = height }, y + padding - size.offset
  local sheet = {
    id = id,
    left = x + padding,
    right = x + padding,
    width = (options.width or math.huge) - 2 * padding,
    y = top,
    bottom = top,
    gap = options.gap or theme.GAP,
    shown = box,
    names = {},
  }
  theme.card(x, y, width, height, options.colour)
  touch.cover(id, x, y, width, height)
  local outer = layout.use(sheet)
  if size.height > height then
    draw.within(x, y + 2, width, height - 4, fill, sheet, body, ...)
  else
    fill(sheet, body, ...)
  end
  layout.use(sheet)
  if sheet.reveal and size.height > height then
    size.offset = size.offset + way_to(sheet.reveal, box)
    draw.again()
  end
  local full_width, full_height = math.ceil(sheet.right - x + padding), math.ceil(sheet.bottom - top + 2 * padding)
  if full_height ~= size.height or (not options.width and full_width ~= size.width) then
    size.width, size.height = full_width, full_height
    draw.again()
  else
    layout.scroll(id, size, box, full_height)
  end
  layout.use(outer)
  return box
end

return card
