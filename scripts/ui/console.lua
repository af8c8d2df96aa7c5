-- A Lua console, with history and completion. Its lines run in a sandbox, as a mod's do.
local card = require("ui.kit.card")
local completion = require("ui.completion")
local maths = require("maths")
local theme = require("ui.theme")
local touch = require("ui.kit.touch")
local ui = require("ui.kit")

local view, window = byway.view, byway.window

local console = {}

local WIDTH, LOG_HEIGHT, BOTTOM_ROOM = 560, 220, 58
local MOST_LINES, MOST_REMEMBERED, MOST_NAMES, LONGEST_SHOWN = 60, 30, 60, 2000
local WELCOME = "Try byway.traffic.totals(), or selected() for what you last clicked. Tab completes a name."
local PRELUDE = "print = require('ui.console').print; selected = require('ui.understand.selection').thing"

local memory = view.memory("ui.console")
memory.log = memory.log or { { text = WELCOME, colour = theme.FAINT_INK } }

---@type string[]?
local history
local line, recalled, prepared, wants_keys = "", 0, false, memory.has_keys

---@param text string
---@param colour string
local function log(text, colour)
  table.insert(memory.log, { text = text:sub(1, LONGEST_SHOWN), colour = colour })
  if #memory.log > MOST_LINES then
    table.remove(memory.log, 1)
  end
  card.scroll_to("console_log", math.huge)
end

---@param ... any
function console.print(...)
  local words = table.pack(...)
  for index = 1, words.n do
    words[index] = tostring(words[index])
  end
  log(table.concat(words, "   ", 1, words.n), theme.INK)
end

---The newest first. It is remembered from one run to the next.
---@return string[]
local function past_lines()
  history = history or {}
  for index = #history + 1, MOST_REMEMBERED do
    history[#history + 1] = window.recall("console." .. index)
  end
  return history
end

---@param text string
local function run(text)
  local past = past_lines()
  if text ~= past[1] and #text < LONGEST_SHOWN then
    table.insert(past, 1, text)
    past[MOST_REMEMBERED + 1] = nil
    for index, remembered in ipairs(past) do
      window.remember("console." .. index, remembered)
    end
  end
  log("› " .. text, theme.ACCENT)
  local sound, result = byway.evaluate(text)
  if result ~= "" then
    log(result, sound and theme.INK or theme.ALARM)
  end
end

---@param key string?
local function obey(key)
  if key == "return" and line:match("%S") then
    local text = line
    line, recalled = "", 0
    run(text)
  elseif key == "up" or key == "down" then
    recalled = maths.clamp(recalled + (key == "up" and 1 or -1), 0, #past_lines())
    line = past_lines()[recalled] or ""
  elseif key == "tab" then
    local completed, names = completion.complete(line)
    if completed == line and #names > 1 then
      log(table.concat(names, "   ", 1, math.min(#names, MOST_NAMES)), theme.FAINT_INK)
    end
    line = completed
  elseif key == "escape" or key == "`" then
    memory.open = false
  end
end

local function fill_prompt()
  prepared = prepared or byway.evaluate(PRELUDE)
  local text, _, entered, key =
    ui.field("Lua", line, { focus = wants_keys, keeps_tab = true, icon = "right", hint = "Lua" })
  line, wants_keys = text, entered or false
  -- A line may bring a reload, after which the typing goes on.
  memory.has_keys = entered or touch.focus == "console_prompt/Lua"
  obey(key)
end

local function fill_log()
  memory.open = not ui.title("Console") and memory.open
  for _, entry in ipairs(memory.log) do
    ui.text(entry.text, { colour = entry.colour, size = 12 })
  end
end

byway.define.command("console", {
  about = "Lua console",
  shortcut = "`",
  run = function()
    memory.open, wants_keys, touch.focus = true, true, nil
  end,
})

byway.define.widget("console", {
  order = 30,
  draw = function(width, height)
    if memory.open and view.status().interactive then
      local place = { x = width / 2, y = height - BOTTOM_ROOM, anchor_x = 0.5, anchor_y = 1, padding = 8 }
      place.width = math.min(WIDTH, width - 2 * theme.MARGIN)
      place.y = ui.card("console_prompt", place, fill_prompt).y - 4
      place.padding, place.gap, place.most_height = nil, 3, math.min(LOG_HEIGHT, place.y - theme.MARGIN)
      ui.card("console_log", place, fill_log)
    end
  end,
})

return console
