-- The tooltip of the control under the pointer, and the caps that stand for keys.
local maths = require("maths")
local theme = require("ui.theme")
local touch = require("ui.kit.touch")

local draw = byway.draw

local tips = {}

---@class ui.Tip
---@field id string
---@field box ui.Box of its control
---@field title? string
---@field text? string
---@field key? string
---@field beside? boolean it goes to the right of the control, and not above or below

local DELAY, WIDEST, PADDING = 0.45, 240, 8
local CAP_HEIGHT, CAP_PADDING = 18, 5
local TITLE = { size = 12, bold = true, colour = theme.WHITE }
local TEXT = { size = 12, colour = "#d5d8de" }
local CAP = theme.lettering(theme.INK, 11, true, 0.5)
local KEY_LABELS = { pageup = "Page Up", pagedown = "Page Down", escape = "Esc", ["return"] = "Enter" }

local last_id, since, last_shown = nil, 0, -math.huge

---As it is printed on the keyboard.
---@param key string
---@return string
function tips.key_label(key)
  return (key:gsub("%l+", KEY_LABELS):gsub("%f[%a]%l", string.upper))
end

---Draws a key's cap, which ends at `right`, and gives its width.
---@param key string
---@param right number
---@param middle number
---@return number
function tips.draw_cap(key, right, middle)
  local label = tips.key_label(key)
  local width = math.max(draw.measure(label, CAP) + 2 * CAP_PADDING, CAP_HEIGHT)
  draw.box(right - width, middle - CAP_HEIGHT / 2, width, CAP_HEIGHT, { colour = theme.HOVERED, rounding = 4 })
  draw.text(label, right - width / 2, middle, CAP)
  return width
end

---@param tip ui.Tip
---@param window_width number
---@param window_height number
local function show(tip, window_width, window_height)
  local title = tip.title and tip.title .. (tip.key and "   " .. tips.key_label(tip.key) or "")
  local text = tip.text and table.concat(theme.wrap(tip.text, WIDEST, TEXT), "\n")
  local title_width, title_height = draw.measure(title or "", TITLE)
  local text_width, text_height = draw.measure(text or "", TEXT)
  title_height, text_height = title and title_height or 0, text and text_height or 0
  local width, height = math.max(title_width, text_width) + 2 * PADDING, title_height + text_height + 12
  local box = tip.box
  local x, y = box.x + (box.width - width) / 2, box.y + box.height + 8
  if tip.beside then
    x, y = box.x + box.width + 10, box.y + (box.height - height) / 2
  elseif y + height > window_height - 4 then
    y = box.y - height - 8
  end
  x, y = maths.clamp(x, 4, window_width - width - 4), math.max(4, y)
  draw.box(x, y, width, height, { colour = theme.INK, rounding = theme.ROUNDING })
  draw.text(title or "", x + PADDING, y + 6, TITLE)
  draw.text(text or "", x + PADDING, y + 6 + title_height, TEXT)
end

byway.define.widget("tips", {
  order = 1000,
  draw = function(width, height)
    local tip = touch.tip
    if not tip or tip.id ~= last_id then
      -- Once one has shown, its neighbours show at once.
      last_id, since = tip and tip.id, touch.seconds - (touch.seconds - last_shown < DELAY and DELAY or 0)
    end
    if touch.held then
      since, last_shown = math.huge, -math.huge
    end
    if tip and touch.seconds - since >= DELAY then
      last_shown = touch.seconds
      show(tip, width, height)
    end
  end,
})

return tips
