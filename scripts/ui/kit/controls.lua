-- Buttons, checkboxes and sliders. Each is given its value in every frame, and gives back the new one.
local icons = require("ui.icons")
local layout = require("ui.kit.layout")
local maths = require("maths")
local theme = require("ui.theme")
local touch = require("ui.kit.touch")

local draw, lettering = byway.draw, theme.lettering

local controls = {}

local HEIGHT, ICON_SIZE, SIDE_PADDING = theme.CONTROL_HEIGHT, 16, 10
local KNOB_RADIUS = 7
local NUDGES = { left = -1, right = 1, down = -10, up = 10, home = -math.huge, ["end"] = math.huge } -- steps

local opened = byway.view.memory("ui.sections")

---@class ui.ButtonOptions
---@field icon? string
---@field icon_only? boolean the label is then its tooltip
---@field primary? boolean
---@field selected? boolean
---@field enabled? boolean
---@field flat? boolean it has no face until the pointer is over it
---@field wide? boolean it takes the rest of the line
---@field width? number
---@field size? number its height
---@field tip? string
---@field key? string shown in the tooltip
---@field beside? boolean the tooltip goes to its right

---@param options ui.ButtonOptions
---@param feeling ui.Feeling
---@return string? face, string ink
local function button_colours(options, feeling)
  if options.enabled == false then
    return not options.flat and theme.CONTROL or nil, theme.DISABLED_INK
  elseif options.primary then
    return feeling.hovered and theme.DEEP_ACCENT or theme.ACCENT, theme.WHITE
  elseif options.selected then
    return theme.PALE_ACCENT, theme.DEEP_ACCENT
  elseif feeling.hovered then
    return feeling.held and theme.RULE or theme.HOVERED, theme.INK
  end
  return not options.flat and theme.CONTROL or nil, theme.INK
end

---@param label string
---@param options? ui.ButtonOptions
---@return boolean clicked
function controls.button(label, options)
  options = options or {}
  local id, height = layout.identify(label), options.size or HEIGHT
  local icon_room = options.icon and ICON_SIZE + 6 or 0
  local text_width = options.icon_only and 0 or draw.measure(label, lettering(theme.INK))
  local natural = options.icon_only and height or math.ceil(text_width) + icon_room + 2 * SIDE_PADDING
  local x, y, width = layout.place(not options.wide and (options.width or natural) or nil, height)
  local feeling = (options.enabled == false and layout.feel or layout.feel_button)(id, x, y, width, height)
  local face, ink = button_colours(options, feeling)
  if face then
    draw.box(x, y, width, height, { colour = face, rounding = theme.ROUNDING })
  end
  if options.icon_only then
    icons.draw(options.icon or "help", x + width / 2, y + height / 2, height > HEIGHT and 20 or ICON_SIZE, ink)
  else
    local left, style = x + math.max((width - text_width - icon_room) / 2, 4), lettering(ink)
    if options.icon then
      icons.draw(options.icon, left + ICON_SIZE / 2, y + height / 2, ICON_SIZE, ink)
    end
    draw.text(theme.shorten(label, width - icon_room - 8, style), left + icon_room, y + height / 2, style)
  end
  draw.name(label, x, y, width, height)
  if feeling.hovered and (options.icon_only or options.tip or options.key) then
    local box, title = { x = x, y = y, width = width, height = height }, (options.icon_only or options.key) and label
    touch.tip = { id = id, box = box, title = title or nil, text = options.tip, key = options.key }
    touch.tip.beside = options.beside
  end
  return feeling.clicked and options.enabled ~= false or false
end

---@param id string
---@param feeling ui.Feeling
---@param text string?
---@param box ui.Box
local function offer_tip(id, feeling, text, box)
  if feeling.hovered and text and text ~= "" then
    touch.tip = { id = id, box = box, text = text }
  end
end

---@param label string
---@param value boolean?
---@param options? {tip?: string}
---@return boolean value, boolean changed
function controls.checkbox(label, value, options)
  local id, style = layout.identify(label), lettering(theme.INK)
  local height = layout.sheet().row_x and HEIGHT or 22
  local x, y, width = layout.place(draw.measure(label, style) + 26, height)
  local feeling, middle = layout.feel_button(id, x, y, width, height), y + height / 2
  if value then
    draw.box(x, middle - 8, 16, 16, { colour = feeling.hovered and theme.DEEP_ACCENT or theme.ACCENT, rounding = 4 })
    icons.draw("check", x + 8, middle, 14, theme.WHITE)
  else
    local edge = feeling.hovered and theme.INK or theme.DISABLED_INK
    draw.box(x + 0.75, middle - 7.25, 14.5, 14.5, { colour = edge, rounding = 3.5, width = 1.5 })
  end
  draw.text(theme.shorten(label, width - 24, style), x + 24, middle, style)
  draw.name(label, x, y, width, height)
  offer_tip(id, feeling, options and options.tip, { x = x, y = y, width = width, height = height })
  if feeling.clicked then
    return not value, true
  end
  return value and true or false, false
end

---@class ui.SliderOptions
---@field step? number by default a round number near a hundredth of the range
---@field unit? string
---@field format? fun(value: number): string
---@field tip? string

---@param low number
---@param high number
---@return number
local function usual_step(low, high)
  local rough = math.max(high - low, 1e-9) / 60
  local unit = 10 ^ math.floor(math.log(rough, 10))
  return unit * (rough >= 5 * unit and 5 or 1)
end

---@param share number
---@param low number
---@param high number
---@param step number
---@return number
local function value_at(share, low, high, step)
  share = maths.clamp(share, 0, 1)
  local stepped = math.floor((low + share * (high - low)) / step + 0.5) * step
  local value = share <= 0 and low or share >= 1 and high or maths.clamp(stepped, low, high)
  value = tonumber(("%.10g"):format(value)) or value
  return math.tointeger(value) or value
end

---`finished` is true when the knob is let go: the time for a change that is costly, or that can be undone.
---@param label string
---@param value number
---@param low number
---@param high number
---@param options? ui.SliderOptions
---@return number value, boolean changed, boolean finished
function controls.slider(label, value, low, high, options)
  if type(value) ~= "number" or type(low) ~= "number" or type(high) ~= "number" or low > high then
    error("a slider takes a label, a number, and the least and the most that it can be", 2)
  end
  options = options or {}
  local id, x, y, width = layout.identify(label), layout.place(nil, 36)
  local left, length, middle = x + KNOB_RADIUS, width - 2 * KNOB_RADIUS, y + 27
  local feeling, given = layout.feel(id, x, y + 16, width, 22), value
  local step = options.step and options.step > 0 and options.step or usual_step(low, high)
  local nudge = NUDGES[layout.key(id, x, y, width, 36)]
  if feeling.held or feeling.released then
    value = value_at((touch.x - left) / length, low, high, step)
  elseif nudge and high > low then
    value = value_at((value + nudge * step - low) / (high - low), low, high, step)
  end
  local shown = options.format and options.format(value) or ("%g"):format(value)
  shown = options.unit and shown .. (options.unit == "°" and "" or " ") .. options.unit or shown
  local value_style, label_style = lettering(theme.INK, 12, true, 1), lettering(theme.FAINT_INK, 12)
  draw.text(theme.shorten(label, width - draw.measure(shown, value_style) - 8, label_style), x, y + 9, label_style)
  draw.text(shown, x + width, y + 9, value_style)
  local knob = left + length * (high > low and maths.clamp((value - low) / (high - low), 0, 1) or 0)
  draw.box(x, middle - 2, width, 4, { colour = theme.RULE, rounding = 2 })
  draw.box(x, middle - 2, knob - x, 4, { colour = theme.ACCENT, rounding = 2 })
  draw.circle(knob, middle, KNOB_RADIUS + ((feeling.hovered or feeling.held) and 1 or 0), { colour = theme.ACCENT })
  draw.circle(knob, middle, KNOB_RADIUS - 3, { colour = theme.WHITE })
  draw.name(label, left, y + 16, length, 22)
  offer_tip(id, feeling, options.tip, { x = x, y = y, width = width, height = 36 })
  return value, value ~= given, feeling.released or nudge ~= nil
end

---@type table<string, number> by label: what a slider shows while it is held
local held = {}

---A slider that gives a value only when it is let go at a new one, so that a drag is one change.
---@param label string
---@param value number
---@param low number
---@param high number
---@param options? ui.SliderOptions
---@return number?
function controls.slider_on_release(label, value, low, high, options)
  local shown, _, finished = controls.slider(label, held[label] or value, low, high, options)
  held[label] = not finished and shown ~= value and shown or nil
  return finished and shown ~= value and shown or nil
end

---A heading that opens and closes. Make its controls only if it gives true.
---@param label string
---@param open? boolean at first
---@return boolean
function controls.section(label, open)
  local id, x, y, width = layout.identify(label), layout.place(nil, 24)
  local feeling, style = layout.feel_button(id, x, y, width, 24), lettering(theme.INK, 13, true)
  if opened[id] == nil then
    opened[id] = open or false
  end
  opened[id] = opened[id] ~= (feeling.clicked or false)
  icons.draw(opened[id] and "down" or "right", x + 6, y + 12, 14, feeling.hovered and theme.ACCENT or theme.FAINT_INK)
  draw.text(theme.shorten(label, width - 18, style), x + 18, y + 12, style)
  return opened[id]
end

---@class ui.Area: ui.Box, ui.Feeling
---@field pointer_x number on the screen
---@field pointer_y number

---Room for a control of your own, drawn with `byway.draw`.
---@param label string
---@param height number
---@param width? number
---@param options? {button?: boolean} a button can be reached with Tab, and clicked with Enter
---@return ui.Area
function controls.area(label, height, width, options)
  local id, x, y, own_width = layout.identify(label), layout.place(width, height)
  local feeling = (options and options.button and layout.feel_button or layout.feel)(id, x, y, own_width, height)
  draw.name(label, x, y, own_width, height)
  return {
    x = x,
    y = y,
    width = own_width,
    height = height,
    pointer_x = touch.x,
    pointer_y = touch.y,
    hovered = feeling.hovered,
    pressed = feeling.pressed,
    held = feeling.held,
    released = feeling.released,
    clicked = feeling.clicked,
    clicks = feeling.clicks,
    shift = feeling.shift,
  }
end

return controls
