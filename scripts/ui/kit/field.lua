-- A field for one line of text.
local editing = require("ui.kit.editing")
local focus = require("ui.kit.focus")
local icons = require("ui.icons")
local layout = require("ui.kit.layout")
local theme = require("ui.theme")
local touch = require("ui.kit.touch")

local draw = byway.draw

local HEIGHT, INSET, BLINK_SECONDS = theme.CONTROL_HEIGHT + 2, 9, 1.1
local STYLE, HINT = theme.lettering(theme.INK), theme.lettering("#868c96")

---Of the field that has the keys.
local edit = { id = "", text = "", caret = 0, anchor = 0, shift = 0, since = 0 }

---@class ui.FieldOptions
---@field hint? string shown while it is empty; by default its label
---@field icon? string
---@field focus? boolean it takes the keys whenever no other field has them
---@field select? boolean it starts with all its text selected
---@field keeps_tab? boolean Tab is given to its caller, and does not move on
---@field width? number

---@param place integer
---@return number
local function offset_of(place)
  return (draw.measure(edit.text:sub(1, place), STYLE))
end

---@param offset number
---@return integer
local function place_at(offset)
  local before = draw.fit(edit.text, offset, STYLE)
  local after = editing.step(edit.text, before, 1)
  return offset - offset_of(before) < offset_of(after) - offset and before or after
end

---@param feeling ui.Feeling
---@param left number
local function follow_pointer(feeling, left)
  if feeling.pressed then
    edit.dragging = feeling.clicks == 1
    edit.caret = edit.dragging and place_at(touch.x - left + edit.shift) or #edit.text
    edit.anchor = not edit.dragging and 0 or feeling.shift and edit.anchor or edit.caret
  elseif edit.dragging and (feeling.held or feeling.released) then
    edit.caret = place_at(touch.x - left + edit.shift)
  end
end

---Gives the name of a key that is not for editing.
---@return string?
local function follow_keys()
  local typed, key = touch.take("text"), touch.take("key_down")
  if typed then
    editing.insert(edit, typed.text)
  end
  edit.since = (typed or key) and touch.seconds or edit.since
  if key and not editing.press(edit, key) then
    return key.text == "keypad enter" and "return" or key.text
  end
end

---@param left number
---@param middle number
---@param room number
local function draw_edited(left, middle, room)
  local caret = offset_of(edit.caret)
  local most_shift = math.max(offset_of(#edit.text) - room, 0)
  edit.shift = math.max(caret - room, math.min(edit.shift, caret, most_shift))
  left = left - edit.shift
  local from, to = editing.selection(edit)
  if from < to then
    draw.box(left + offset_of(from), middle - 9, offset_of(to) - offset_of(from), 18, { colour = "#bcd4f6" })
  elseif (touch.seconds - edit.since) % BLINK_SECONDS < BLINK_SECONDS * 0.6 then
    draw.box(left + caret - 0.5, middle - 8, 1.25, 16, { colour = theme.ACCENT })
  end
  draw.text(edit.text, left, middle, STYLE)
end

---@param id string
---@param text string
---@param options ui.FieldOptions
local function begin_or_go_on(id, text, options)
  if edit.id ~= id or edit.text ~= text then
    local anchor = options.select and edit.id ~= id and 0 or #text
    edit = { id = id, text = text, caret = #text, anchor = anchor, shift = 0, since = touch.seconds }
  end
  touch.focus, touch.focus_seen = id, true
end

---`key` names a key that was pressed in it and is not for editing, such as `up` or `escape`.
---@param label string
---@param text string
---@param options? ui.FieldOptions
---@return string text, boolean changed, boolean entered, string? key
return function(label, text, options)
  if type(text) ~= "string" then
    error(("a field's text must be a string, not a %s"):format(type(text)), 2)
  end
  options = options or {}
  local id, x, y, width = layout.identify(label), layout.place(options.width, HEIGHT)
  local left, middle = x + INSET + (options.icon and 22 or 0), y + HEIGHT / 2
  local feeling, given, room, key = layout.feel(id, x, y, width, HEIGHT), text, x + width - INSET - left, nil
  local focused = feeling.pressed or touch.focus == id or (options.focus and not touch.focus and not focus.is_taken())
  local stop = { id = id, is_field = true, keeps_tab = options.keeps_tab }
  focus.offer(stop, layout.sheet(), { x = x, y = y, width = width, height = HEIGHT })
  if focused then
    begin_or_go_on(id, text, options)
    follow_pointer(feeling, left)
    key, text = follow_keys(), edit.text
  end
  local edge = focused and theme.ACCENT or feeling.hovered and theme.FAINT_INK or "#c9ccc6"
  draw.box(x, y, width, HEIGHT, { colour = theme.WHITE, rounding = theme.ROUNDING })
  draw.box(x + 0.5, y + 0.5, width - 1, HEIGHT - 1, { colour = edge, rounding = theme.ROUNDING, width = 1 })
  if options.icon then
    icons.draw(options.icon, x + INSET + 7, middle, 16, theme.FAINT_INK)
  end
  if text == "" then
    draw.text(theme.shorten(options.hint or label, room, HINT), left, middle, HINT)
  end
  if focused then
    draw.within(left - 2, y, room + 4, HEIGHT, draw_edited, left, middle, room)
  else
    draw.text(theme.shorten(text, room, STYLE), left, middle, STYLE)
  end
  draw.name(label, x, y, width, HEIGHT)
  touch.focus = key ~= "escape" and (key ~= "return" or options.focus) and touch.focus or nil
  return text, text ~= given, key == "return", key
end
