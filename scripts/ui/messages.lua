-- At the top, in the middle: an error until it is mended, and for a moment what has just happened.
local maths = require("maths")
local theme = require("ui.theme")
local touch = require("ui.kit.touch")

local draw, view = byway.draw, byway.view

local messages = {}

local MARGIN, PADDING = theme.MARGIN, theme.PADDING
local WIDEST, NARROWEST, MOST_LINES, PROGRESS_WIDTH = 560, 400, 8, 480
local CORNER_WIDTH, CORNER_HEIGHT = 385, 62 -- the room that the cards in the top corners need
local SHORTEST_STAY, STAY_PER_LETTER = 2.5, 0.04 -- seconds

---@type {text: string, warning: boolean?, ends: number}?
local toast
local taken_to = 0

---Keeps this frame's messages below a card that stands in their place.
---@param box ui.Box
function messages.avoid(box)
  taken_to = box.y + box.height + theme.GAP
end

---Shows a line for a few seconds.
---@param text string
---@param options? {warning?: boolean}
function messages.notify(text, options)
  text = tostring(text)
  toast = { text = text, warning = options and options.warning }
  toast.ends = touch.seconds + SHORTEST_STAY + STAY_PER_LETTER * #text
end

---As `pcall`, but it tells the player why the function failed.
---@param action function
---@param ... any
---@return boolean done, any ...
function messages.attempt(action, ...)
  local results = table.pack(pcall(action, ...))
  if not results[1] then
    local cause = tostring(results[2]):gsub("^.*%.lua:%d+: ", ""):gsub("^%l", string.upper)
    messages.notify(cause, { warning = true })
  end
  return table.unpack(results, 1, results.n)
end

---Takes away a warning that has been heeded.
function messages.forgive()
  toast = toast and not toast.warning and toast or nil
end

---Slides a label out from under any card that its point is beside.
---@param label ui.Box
---@param point_x number
---@return number
local function clear_of_cards(label, point_x)
  local left = label.x
  for _, card in ipairs(touch.cards()) do
    local is_level = label.y < card.y + card.height and label.y + label.height > card.y
    if is_level and point_x < card.x then
      left = math.min(left, card.x - label.width - 4)
    elseif is_level and point_x > card.x + card.width then
      left = math.max(left, card.x + card.width + 4)
    end
  end
  return left
end

---A label just above a point of the world, for any `draw`.
---@param text string
---@param x number
---@param y number
---@param options? {warning?: boolean, colour?: string}
function messages.callout(text, x, y, options)
  local style, window_width, window_height = theme.lettering(theme.WHITE, 12, true), view.size()
  local left, top = view.to_screen(x, y)
  if left < 0 or left > window_width or top < 0 or top > window_height then
    return
  end
  text = table.concat(theme.wrap(text, WIDEST / 2, style), "\n")
  local width, height = draw.measure(text, style)
  top = math.max(4, top - height - 20)
  left = clear_of_cards({ x = left - width / 2 - 7, y = top, width = width + 14, height = height + 6 }, left)
  left = maths.clamp(left, 4, window_width - width - 18)
  local colour = options and (options.warning and theme.ALARM or options.colour) or "#23272fe6"
  draw.box(left, top, width + 14, height + 6, { colour = colour, rounding = theme.ROUNDING })
  draw.text(text, left + 7, top + 3 + height / 2, style)
end

---Gives the place for the next one.
---@param text string
---@param top number
---@param paper string
---@param ink string
---@return number
local function draw_message(text, top, paper, ink)
  local style, window_width = { size = 13, colour = ink }, view.size()
  local between = window_width - 2 * (CORNER_WIDTH + PADDING)
  local room = between >= NARROWEST and between or window_width - 2 * (MARGIN + PADDING)
  local lines = theme.wrap(text, math.min(WIDEST, room), style)
  local wrapped = table.concat(lines, "\n", 1, math.min(#lines, MOST_LINES))
  local width, height = draw.measure(wrapped, style)
  local x = (window_width - width) / 2 - PADDING
  top = math.max(top, MARGIN + (x < CORNER_WIDTH and CORNER_HEIGHT or 0))
  theme.card(x, top, width + 2 * PADDING, height + 16, paper)
  draw.text(wrapped, x + PADDING, top + 8, style)
  return top + height + 16 + theme.GAP
end

---@param text string
---@param share number
local function draw_progress(text, share)
  local window_width, window_height = view.size()
  local width, style = math.min(PROGRESS_WIDTH, window_width - 2 * MARGIN), theme.lettering(theme.INK)
  local x, y, room = (window_width - width) / 2, window_height / 2 - 32, width - 4 * PADDING
  draw.box(0, 0, window_width, window_height, { colour = theme.SCRIM })
  theme.card(x, y, width, 64)
  draw.text(theme.shorten(text, room, style), x + 2 * PADDING, y + 24, style)
  draw.box(x + 2 * PADDING, y + 42, room, 6, { colour = theme.RULE, rounding = 3 })
  draw.box(x + 2 * PADDING, y + 42, math.max(room * share, 6), 6, { colour = theme.ACCENT, rounding = 3 })
end

byway.define.widget("messages", {
  order = 500,
  draw = function()
    local status, top = view.status(), taken_to
    taken_to = 0
    if not status.interactive then
      return
    end
    if status.problem then
      top = draw_message(status.problem, top, theme.ALARM, theme.WHITE)
    end
    if status.notice and status.progress > 0 then
      draw_progress(status.notice, status.progress)
    elseif status.notice then
      top = draw_message(status.notice, top, theme.INK, theme.WHITE)
    end
    if toast and touch.seconds < toast.ends then
      local warns = toast.warning
      draw_message(toast.text, top, warns and theme.PALE_ALARM or theme.INK, warns and theme.ALARM or theme.WHITE)
    end
  end,
})

return messages
