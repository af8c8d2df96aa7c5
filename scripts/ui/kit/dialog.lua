-- A card in the middle that has the pointer and the keys to itself. Escape, or a click beside it, closes it.
local card = require("ui.kit.card")
local controls = require("ui.kit.controls")
local focus = require("ui.kit.focus")
local layout = require("ui.kit.layout")
local messages = require("ui.messages")
local theme = require("ui.theme")
local touch = require("ui.kit.touch")

local draw, view, widget = byway.draw, byway.view, byway.define.widget

local dialog = {}

local USUAL_WIDTH, PADDING, CLOSER = 420, 16, 22

---@class ui.Dialog
---@field build fun()
---@field title? string
---@field width? number
---@field top? number by default it is centred
---@field padding? number
---@field closed? fun() when the user dismisses it

---@type ui.Dialog?
local current

---It takes the place of any that is open.
---@param definition ui.Dialog
function dialog.open(definition)
  if type(definition) ~= "table" or type(definition.build) ~= "function" then
    error("a dialog takes a table with a 'build' function", 2)
  end
  current, touch.focus = definition, nil
end

function dialog.close()
  current = nil
end

local function dismiss()
  local closed = current and current.closed
  current = nil
  if closed then
    closed()
  end
end

---A card's title, with a cross at its right. It gives true when that is clicked.
---@param title string
---@return boolean
function dialog.title(title)
  local closed = false
  layout.row(function()
    local x, y, width = layout.place(layout.room() - CLOSER - layout.sheet().gap, CLOSER)
    local style = theme.lettering(theme.INK, 14, true)
    draw.text(theme.shorten(title, width, style), x, y + CLOSER / 2, style)
    closed = controls.button("Close " .. title, { icon = "close", icon_only = true, flat = true, size = CLOSER })
  end)
  return closed
end

---@param own ui.Dialog
local function fill(own)
  if own.title and dialog.title(own.title) then
    dismiss()
  end
  own.build()
end

widget("dialog", {
  order = 200,
  draw = function(width, height)
    local own = current
    if not own or not view.status().interactive then
      return
    end
    draw.box(0, 0, width, height, { colour = theme.SCRIM })
    touch.cover("scrim", 0, 0, width, height)
    focus.confine()
    if touch.card == "scrim" and touch.take("press") then
      return dismiss()
    end
    local top = own.top and math.min(own.top, height / 6)
    local place = { x = width / 2, y = top or height / 2, anchor_x = 0.5, anchor_y = top and 0 or 0.5, gap = 8 }
    place.width, place.padding = math.min(own.width or USUAL_WIDTH, width - 2 * theme.MARGIN), own.padding or PADDING
    place.most_height = height - theme.MARGIN - (top or theme.MARGIN)
    -- A failure closes it, so that it cannot leave the window stuck.
    local sound, problem = pcall(card.show, "dialog/" .. (own.title or ""), place, fill, own)
    if not sound then
      current = nil
      layout.use(nil)
      messages.notify(tostring(problem), { warning = true })
    end
  end,
  input = function(input)
    if current and input.kind == "key_down" and input.text == "escape" then
      dismiss()
      return true
    end
  end,
})

widget("dialog_keys", {
  order = 19,
  input = function(input)
    return current ~= nil and input.kind == "key_down" and not (input.control and input.text == "q")
  end,
})

return dialog
