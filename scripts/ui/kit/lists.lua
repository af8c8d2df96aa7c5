-- Controls that choose one of several things.
local controls = require("ui.kit.controls")
local focus = require("ui.kit.focus")
local icons = require("ui.icons")
local layout = require("ui.kit.layout")
local maths = require("maths")
local texts = require("ui.kit.texts")
local theme = require("ui.theme")
local tips = require("ui.kit.tips")
local touch = require("ui.kit.touch")

local draw, lettering = byway.draw, theme.lettering

local lists = {}

local ROW_HEIGHT, USUAL_ROWS = 28, 8

---A string is its own value and label.
---@class ui.Item
---@field value any
---@field label? string
---@field icon? string
---@field note? string faint, at the right of a list's row
---@field key? string a key's cap there
---@field tip? string

---@class ui.ListScroll: ui.Scroll
---@field value any that was last brought into sight
---@field row integer that the arrow keys have come to

---@type table<string, ui.ListScroll>
local scrolls = {}
---@type string?
local dropped

---@param entry ui.Item|string|number
---@return ui.Item, string
local function item_of(entry)
  local item = type(entry) == "table" and entry or { value = entry }
  return item, item.label or tostring(item.value)
end

---A row of buttons, of which one is on. A label that is not empty goes above them.
---@param label string
---@param value any
---@param items (ui.Item|string)[]
---@param options? {icon_only?: boolean}
---@return any value, boolean changed
function lists.choice(label, value, items, options)
  local given = value
  if label ~= "" then
    texts.text(label, { faint = true })
  end
  layout.row(function()
    for _, entry in ipairs(items) do
      local item, own_label = item_of(entry)
      local look = { selected = item.value == given, icon = item.icon, tip = item.tip, key = item.key }
      look.icon_only = options and options.icon_only
      if controls.button(own_label, look) then
        value = item.value
      end
    end
  end)
  return value, value ~= given
end

---@param item ui.Item
---@param label string
---@param box ui.Box
---@param ink string
local function draw_row(item, label, box, ink)
  local left, right, middle = box.x + 8, box.x + box.width - 8, box.y + box.height / 2
  if item.icon then
    icons.draw(item.icon, left + 8, middle, 16, ink)
    left = left + 26
  end
  if item.key then
    right = right - tips.draw_cap(item.key, right, middle) - 8
  end
  local style, note_style = lettering(ink), lettering(theme.FAINT_INK, 12, false, 1)
  if item.note then
    local room = math.max(right - left - draw.measure(label, style) - 12, (right - left) / 3)
    local note = theme.shorten(item.note, room, note_style)
    draw.text(note, right, middle, note_style)
    right = right - draw.measure(note, note_style) - 8
  end
  draw.text(theme.shorten(label, right - left, style), left, middle, style)
end

---@param scroll ui.ListScroll
---@param row integer
---@param height number
local function go_to_row(scroll, row, height)
  scroll.row = row
  scroll.offset = math.max(math.min(scroll.offset, (row - 1) * ROW_HEIGHT), row * ROW_HEIGHT - height)
end

---The arrow keys move along the rows. Gives the one that Enter was pressed on.
---@param id string
---@param scroll ui.ListScroll
---@param count integer
---@param box ui.Box
---@return integer?
local function follow_keys(id, scroll, count, box)
  scroll.row = math.min(scroll.row, count)
  local function row_box()
    local top = maths.clamp((scroll.row - 1) * ROW_HEIGHT - scroll.offset, 0, box.height - ROW_HEIGHT)
    return { x = box.x, y = box.y + top, width = box.width, height = ROW_HEIGHT }
  end
  local key = focus.offer({ id = id }, layout.sheet(), row_box())
  local row = key and ({ up = scroll.row - 1, down = scroll.row + 1, home = 1, ["end"] = count })[key]
  if row then
    go_to_row(scroll, maths.clamp(row, 1, count), box.height)
    layout.sheet().reveal = row_box()
  end
  return key == "return" and scroll.row or nil
end

---Scrolls to a value that has just been chosen by other means than a click.
---@param scroll ui.ListScroll
---@param items (ui.Item|string)[]
---@param value any
---@param height number
local function reveal(scroll, items, value, height)
  for index, entry in ipairs(scroll.value ~= value and items or {}) do
    if item_of(entry).value == value then
      go_to_row(scroll, index, height)
    end
  end
  scroll.value = value
end

---Only the rows on show are drawn, so it may be long. `clicks` is 1 for a click on a row, and 2 for a double click.
---@param label string not shown
---@param items (ui.Item|string)[]
---@param value any
---@param options? {rows?: integer, fixed?: boolean} it scrolls beyond `rows`; `fixed` keeps it that high
---@return any value, boolean changed, integer? clicks
function lists.list(label, items, value, options)
  options = options or {}
  local rows, id, given, clicks = options.rows or USUAL_ROWS, layout.identify(label), value, nil
  local height = ROW_HEIGHT * (options.fixed and rows or math.min(#items, rows))
  local x, y, width = layout.place(nil, height)
  scrolls[id] = scrolls[id] or { offset = 0, row = 1 }
  local scroll, row_width = scrolls[id], width - (#items > rows and 12 or 0)
  reveal(scroll, items, value, height)
  local entered = #items > 0 and follow_keys(id, scroll, #items, { x = x, y = y, width = row_width, height = height })
  if entered then
    value, clicks = item_of(items[entered]).value, 1
  end
  draw.name(label, x, y, width, height)
  draw.within(x, y, width, height, function()
    local shown = layout.sheet().shown
    local from, to = math.max(shown.y - y, 0), math.min(shown.y + shown.height - y, height)
    local last = math.min(#items, math.ceil((scroll.offset + to) / ROW_HEIGHT))
    for index = math.floor((scroll.offset + from) / ROW_HEIGHT) + 1, last do
      local item, own_label = item_of(items[index])
      local box = { x = x, y = y + (index - 1) * ROW_HEIGHT - scroll.offset, width = row_width, height = ROW_HEIGHT }
      local top = math.max(box.y, y)
      local feeling = layout.feel(id .. "#" .. index, x, top, row_width, math.min(box.y + ROW_HEIGHT, y + height) - top)
      local face = item.value == given and theme.PALE_ACCENT or feeling.hovered and theme.CONTROL
      if face then
        draw.box(x, box.y, row_width, ROW_HEIGHT, { colour = face, rounding = theme.ROUNDING })
      end
      draw_row(item, own_label, box, item.value == given and theme.DEEP_ACCENT or theme.INK)
      touch.tip = feeling.hovered and item.tip and { id = id .. index, box = box, text = item.tip } or touch.tip
      if feeling.clicked then
        value, clicks = item.value, feeling.clicks
      end
    end
  end)
  layout.scroll(id, scroll, { x = x, y = y, width = width, height = height }, #items * ROW_HEIGHT)
  return value, value ~= given, clicks
end

---Shows the chosen one, and a list of all when it is clicked.
---@param label string
---@param value any
---@param items (ui.Item|string)[]
---@return any value, boolean changed
function lists.dropdown(label, value, items)
  local id, x, y, width = layout.identify(label), layout.place(nil, ROW_HEIGHT)
  local feeling, shown = layout.feel_button(id, x, y, width, ROW_HEIGHT), ""
  for _, entry in ipairs(items) do
    local item, own_label = item_of(entry)
    shown = item.value == value and own_label or shown
  end
  local face = { colour = feeling.hovered and theme.HOVERED or theme.CONTROL, rounding = theme.ROUNDING }
  local label_style, style = lettering(theme.FAINT_INK, 12), lettering(theme.INK, 13, false, 1)
  local own_label = theme.shorten(label, width / 2, label_style)
  draw.box(x, y, width, ROW_HEIGHT, face)
  draw.text(own_label, x + 10, y + ROW_HEIGHT / 2, label_style)
  shown = theme.shorten(shown, width - 46 - draw.measure(own_label, label_style), style)
  draw.text(shown, x + width - 28, y + ROW_HEIGHT / 2, style)
  icons.draw(dropped == id and "up" or "down", x + width - 15, y + ROW_HEIGHT / 2, 14, theme.FAINT_INK)
  draw.name(label, x, y, width, ROW_HEIGHT)
  if feeling.clicked then
    dropped = dropped ~= id and id or nil
  end
  if dropped ~= id then
    return value, false
  end
  local chosen, changed, clicks = lists.list(label .. " choices", items, value)
  dropped = not clicks and id or nil
  return chosen, changed
end

return lists
