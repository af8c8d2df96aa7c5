-- What the widgets share: colours, lettering, and the card that they sit on.
local draw = byway.draw

local theme = {
  MARGIN = 12, -- from the edge of the window
  PADDING = 12, -- inside a card
  GAP = 6, -- between controls, and between cards
  CONTROL_HEIGHT = 28,
  ROUNDING = 6, -- of a control
  INK = "#23272f",
  FAINT_INK = "#5d6470",
  DISABLED_INK = "#a9adb4",
  PAPER = "#fdfdfa",
  WHITE = "#ffffff",
  RULE = "#dfe0db",
  SCRIM = "#1c203040", -- over all that a dialog covers
  CONTROL = "#eeefeb",
  HOVERED = "#e2e4df",
  ACCENT = "#1f63c6",
  DEEP_ACCENT = "#194f9e",
  PALE_ACCENT = "#dfeafa",
  ALARM = "#b3261e",
  PALE_ALARM = "#fbe9e5",
  GOOD = "#00795a",
  -- On the map: what is chosen, the way that it will go, and what is under the pointer.
  SELECTED = "#2f86ff",
  ROUTE = "#5aa9ff",
  POINTED_AT = "#ffffffcc",
  -- After Okabe and Ito, whose colours stay apart for colour-blind people.
  SERIES = { "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#23272f" },
  -- From well to badly, by way of blue and yellow and not of green.
  RAMP = { "#6fb1dc", "#a5d8d4", "#fdd96f", "#f5833f", "#cc1f36" },
}

local CARD_ROUNDING = 10
local SHADOW = { { colour = "#1c20300f", rounding = CARD_ROUNDING + 1 }, { colour = "#1c20300a", rounding = 13 } }

---@type table<string, byway.TextStyle>
local letterings = {}

---A style for text whose middle is put at `y`. It is shared, so do not change it.
---@param colour string
---@param size? number
---@param bold? boolean
---@param anchor_x? number
---@return byway.TextStyle
function theme.lettering(colour, size, bold, anchor_x)
  local key = colour
    .. (size or 13)
    .. (bold and "b" or "r")
    .. (anchor_x == 1 and "r" or anchor_x == 0.5 and "c" or "")
  letterings[key] = letterings[key]
    or { colour = colour, size = size, bold = bold or nil, anchor_x = anchor_x, anchor_y = 0.5 }
  return letterings[key]
end

---@param x number
---@param y number
---@param width number
---@param height number
---@param colour? string
function theme.card(x, y, width, height, colour)
  draw.box(x - 3, y - 1, width + 6, height + 6, SHADOW[2])
  draw.box(x - 1, y - 1, width + 2, height + 3, SHADOW[1])
  draw.box(x, y, width, height, { colour = colour or theme.PAPER, rounding = CARD_ROUNDING })
end

---The length in bytes of the first line of a paragraph, which ends between words where it can.
---@param paragraph string
---@param width number
---@param style byway.TextStyle
---@return integer
local function first_line(paragraph, width, style)
  local fitting = draw.fit(paragraph, width, style)
  if fitting == #paragraph or paragraph:sub(fitting + 1, fitting + 1) == " " then
    return fitting
  end
  local part = paragraph:sub(1, fitting)
  local whole_words = part:match("^(.*%S) ") or part:match("^(.+/)")
  return whole_words and #whole_words or fitting > 0 and fitting or #paragraph:match("^.[\x80-\xBF]*")
end

---Breaks text into lines no wider than `width`.
---@param text string
---@param width number
---@param style byway.TextStyle
---@return string[]
function theme.wrap(text, width, style)
  local lines = {}
  for paragraph in text:gmatch("[^\n\0]+") do
    while paragraph ~= "" do
      local length = first_line(paragraph, width, style)
      lines[#lines + 1] = paragraph:sub(1, length)
      paragraph = paragraph:match("^ *(.*)", length + 1)
    end
  end
  return lines
end

---The text, or as much of it as fits before an ellipsis.
---@param text string
---@param width number
---@param style byway.TextStyle
---@return string
function theme.shorten(text, width, style)
  if draw.fit(text, width + 0.5, style) == #text then
    return text
  end
  return text:sub(1, draw.fit(text, width - draw.measure("…", style), style)) .. "…"
end

return theme
