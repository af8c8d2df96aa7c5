-- Key hints: a few along the bottom, and all of them on request.
local keys = require("ui.keys")
local theme = require("ui.theme")

local define, draw, view = byway.define, byway.draw, byway.view

local MARGIN, PADDING = theme.MARGIN, theme.PADDING
local HINTED = { help = true, pause = true, slower = true, faster = true, fit = true }
local KEY = { size = 11, bold = true, colour = theme.INK, anchor_y = 0.5 }
local ABOUT = { size = 12, colour = theme.FAINT_INK, anchor_y = 0.5 }
local ROW_HEIGHT, CAP_HEIGHT, CAP_PADDING, SPACING = 24, 18, 6, 5
local CORNER_ROOM = 220 -- for the scale and the credit
local LIST_WIDTH = 250

local listing = false

---@param key string
---@return string
local function label_of(key)
  return (key:gsub("%f[%a]%l", string.upper))
end

---@param key string
---@return number
local function cap_width(key)
  return math.max(draw.measure(label_of(key), KEY) + 2 * CAP_PADDING, CAP_HEIGHT)
end

---@param key string
---@param x number
---@param middle number
local function draw_cap(key, x, middle)
  local width = cap_width(key)
  draw.box(x, middle - CAP_HEIGHT / 2, width, CAP_HEIGHT, { colour = "#e3e4e0", rounding = 4 })
  draw.text(label_of(key), x + (width - draw.measure(label_of(key), KEY)) / 2, middle, KEY)
end

---@return { command: string, about: string, keys: string[] }[]
local function rows()
  local found = {}
  for _, binding in ipairs(keys.bindings) do
    local bound, about = keys.still_bound(binding), byway.definition("command", binding.command).about
    found[#found + 1] = bound[1] and { command = binding.command, about = about, keys = bound } or nil
  end
  return found
end

-- Those that do not fit are left out from the start, since the last is the one that leads to all the rest.
---@param room number
---@param bottom number
local function draw_hints(room, bottom)
  local all, hints, width = rows(), {}, PADDING / 2
  for index = #all, 1, -1 do
    local row = all[index]
    local own_width = cap_width(row.keys[1]) + SPACING + draw.measure(row.about, ABOUT) + PADDING
    if HINTED[row.command] and width + own_width <= room then
      table.insert(hints, 1, { row = row, width = own_width })
      width = width + own_width
    end
  end
  local height = ROW_HEIGHT + 6
  local x, middle = MARGIN + PADDING / 2, bottom - height / 2
  if hints[1] then
    theme.card(MARGIN, bottom - height, width, height)
  end
  for _, hint in ipairs(hints) do
    draw_cap(hint.row.keys[1], x, middle)
    draw.text(hint.row.about, x + cap_width(hint.row.keys[1]) + SPACING, middle, ABOUT)
    x = x + hint.width
  end
end

---@param bottom number
local function draw_list(bottom)
  local all = rows()
  local frame = ("%.1f ms a frame"):format(1000 * view.status().frame_seconds)
  table.insert(all, 1, { about = "Drag to pan, and scroll to zoom", keys = {} })
  table.insert(all, { about = frame, keys = {} })
  local top = bottom - #all * ROW_HEIGHT - PADDING
  theme.card(MARGIN, top, LIST_WIDTH, bottom - top)
  for index, row in ipairs(all) do
    local x, middle = MARGIN + LIST_WIDTH - PADDING, top + PADDING / 2 + (index - 0.5) * ROW_HEIGHT
    draw.text(row.about, MARGIN + PADDING, middle, ABOUT)
    for _, key in ipairs(row.keys) do
      draw_cap(key, x - cap_width(key), middle)
      x = x - cap_width(key) - SPACING
    end
  end
end

define.command("help", {
  about = "All keys",
  run = function()
    listing = not listing
  end,
})
keys.bind("help", "h", "f1")

define.widget("help", {
  order = 10,
  draw = function(width, height)
    if not view.status().interactive then
      return
    elseif listing then
      draw_list(height - MARGIN)
    else
      draw_hints(width - CORNER_ROOM - MARGIN, height - MARGIN)
    end
  end,
})
