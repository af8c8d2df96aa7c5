-- Where each control goes within the card that is being drawn, and what the pointer is doing to it.
local focus = require("ui.kit.focus")
local maths = require("maths")
local theme = require("ui.theme")
local touch = require("ui.kit.touch")

local draw = byway.draw

local layout = {}

---@class ui.Sheet
---@field id string of its card
---@field left number
---@field width number math.huge where the card takes its width from its contents
---@field y number of the line being filled
---@field bottom number of all that has been placed
---@field right number likewise
---@field gap number
---@field row_x? number where the next control goes, within a row
---@field shown ui.Box the part that is not scrolled away
---@field names table<string, integer> how often each label has been used
---@field ring? ui.Box of its control that has the keys
---@field reveal? ui.Box to scroll to

---@type ui.Sheet?
local current

---@return ui.Sheet
function layout.sheet()
  return current or error("controls go in a panel's 'build', a tool's 'options' or ui.card", 3)
end

---Gives the sheet that was in use before.
---@param sheet ui.Sheet?
---@return ui.Sheet?
function layout.use(sheet)
  local outer = current
  current = sheet
  return outer
end

---The width that a control can have without starting a new line.
---@return number
function layout.room()
  local sheet = layout.sheet()
  return sheet.left + sheet.width - (sheet.row_x or sheet.left)
end

---Without a width it takes the rest of the line.
---@param width? number
---@param height number
---@return number x, number y, number width
function layout.place(width, height)
  local sheet = layout.sheet()
  width = math.min(width or layout.room(), sheet.width)
  if sheet.row_x and sheet.row_x > sheet.left and width > layout.room() + 0.5 then
    sheet.row_x, sheet.y = sheet.left, sheet.bottom + sheet.gap
  end
  local x, y = sheet.row_x or sheet.left, sheet.y
  sheet.bottom, sheet.right = math.max(sheet.bottom, y + height), math.max(sheet.right, x + width)
  if sheet.row_x then
    sheet.row_x = x + width + sheet.gap
  else
    sheet.y = sheet.bottom + sheet.gap
  end
  return x, y, width
end

---Puts the controls that `body` makes side by side, on as many lines as they need.
---@param body function
---@param ... any
function layout.row(body, ...)
  local sheet = layout.sheet()
  if sheet.row_x then
    return body(...)
  end
  sheet.row_x = sheet.left
  body(...)
  sheet.row_x, sheet.y = nil, math.max(sheet.y, sheet.bottom + sheet.gap)
end

---Tells apart the controls of a card that have one label by the order in which they come.
---@param label string
---@return string
function layout.identify(label)
  if type(label) ~= "string" then
    error(("a control's label must be a string, not a %s"):format(type(label)), 3)
  end
  local sheet = layout.sheet()
  local count = (sheet.names[label] or 0) + 1
  sheet.names[label] = count
  return sheet.id .. "/" .. label .. (count > 1 and "/" .. count or "")
end

---@param x number
---@param y number
---@param width number
---@param height number
---@return boolean
function layout.is_under_pointer(x, y, width, height)
  local sheet = layout.sheet()
  local shown = sheet.shown
  return touch.card == sheet.id
    and touch.inside(x, y, width, height)
    and touch.inside(shown.x, shown.y, shown.width, shown.height)
end

---@class ui.Feeling
---@field hovered? boolean
---@field pressed? boolean the left button has just gone down on it
---@field held? boolean and is still down, wherever the pointer is
---@field released? boolean it has just come up
---@field clicked? boolean over the control
---@field clicks? integer 2 for a double click
---@field shift? boolean

---@type ui.Feeling
local UNTOUCHED = {}

---@param id string
---@param x number
---@param y number
---@param width number
---@param height number
---@return ui.Feeling
function layout.feel(id, x, y, width, height)
  local over = layout.is_under_pointer(x, y, width, height)
  if touch.held ~= id and (touch.held or not over) then
    return UNTOUCHED
  end
  local is_left = touch.event and touch.event.button == "left"
  local press = is_left and over and touch.take("press")
  local release = is_left and touch.held == id and touch.take("release")
  local event = press or release or UNTOUCHED
  touch.held = press and id or not release and touch.held or nil
  touch.last_pressed = press and id or touch.last_pressed
  return {
    hovered = over,
    pressed = press and true or false,
    held = touch.held == id,
    released = release and true or false,
    clicked = release and over or false,
    clicks = event.clicks,
    shift = event.shift,
  }
end

---Lets Tab come to a control, and gives the key that was pressed on it.
---@param id string
---@param x number
---@param y number
---@param width number
---@param height number
---@return string?
function layout.key(id, x, y, width, height)
  return focus.offer({ id = id }, layout.sheet(), { x = x, y = y, width = width, height = height })
end

---As `feel`, for a control that Enter also clicks.
---@param id string
---@param x number
---@param y number
---@param width number
---@param height number
---@return ui.Feeling
function layout.feel_button(id, x, y, width, height)
  local feeling = layout.feel(id, x, y, width, height)
  return layout.key(id, x, y, width, height) == "return" and { clicked = true, clicks = 1 } or feeling
end

---@class ui.Scroll
---@field offset number

local WHEEL_PIXELS, THUMB_WIDTH, SHORTEST_THUMB = 48, 4, 24

---Lets the wheel and a bar move contents that are taller than the box. Call it after they are drawn.
---@param id string
---@param scroll ui.Scroll
---@param box ui.Box
---@param full_height number
function layout.scroll(id, scroll, box, full_height)
  local spare, before = math.max(full_height - box.height, 0), scroll.offset
  if spare > 0.5 then
    local wheel = layout.is_under_pointer(box.x, box.y, box.width, box.height) and touch.take("wheel")
    local length = math.max(box.height ^ 2 / full_height, SHORTEST_THUMB)
    local x, travel = box.x + box.width - THUMB_WIDTH - 3, math.max(box.height - length - 8, 1)
    local feeling = layout.feel(id .. "/scroll", x - 3, box.y, THUMB_WIDTH + 6, box.height)
    scroll.offset = scroll.offset - (wheel and wheel.motion_y * WHEEL_PIXELS or 0)
    scroll.offset = feeling.held and spare * (touch.y - box.y - length / 2) / travel or scroll.offset
    local colour = (feeling.hovered or feeling.held) and theme.FAINT_INK or theme.DISABLED_INK
    local top = box.y + 4 + travel * math.min(before / spare, 1)
    draw.box(x, top, THUMB_WIDTH, length, { colour = colour, rounding = 2 })
  end
  scroll.offset = math.floor(maths.clamp(scroll.offset, 0, spare) + 0.5)
  if scroll.offset ~= before then
    draw.again()
  end
end

return layout
