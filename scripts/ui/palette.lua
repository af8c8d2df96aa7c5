-- The command palette: every command, tool, panel and overlay, found by a few letters.
local keys = require("ui.keys")
local maths = require("maths")
local ui = require("ui.kit")
local units = require("ui.units")

local ROWS = 10
local MOVES = { up = -1, down = 1, tab = 1, pageup = -ROWS, pagedown = ROWS }

---Lower is better, and nil is no match: the start of the label or of a word, any part, initials, the small print.
---@param action ui.Action
---@param word string in lower case
---@return number?
local function distance(action, word)
  local label, entry = action.label:lower(), action.entry
  local at = label:find(word, 1, true)
  if at then
    return at == 1 and 0 or (" " .. label):find(" " .. word, 1, true) and 1 or 3
  elseif label:gsub("(%S)%S*%s*", "%1"):find(word, 1, true) then
    return 4
  end
  local small_print = table.concat({ "", entry.category, units.words(entry.id), entry.about }, " ")
  return small_print:lower():find(" " .. word, 1, true) and 5
end

---@param query string
---@return ui.Item[]
local function search(query)
  local items = {}
  for index, action in ipairs(keys.actions()) do
    local entry = action.entry
    ---@type number?
    local score = entry.hold and 0.6 or entry.category == "command" and 0.3 or 0
    for word in query:lower():gmatch("%S+") do
      local own = score and distance(action, word)
      score = own and score + own
    end
    if score and action.id ~= "palette" and keys.is_enabled(action) then
      local note = entry.category ~= "command" and entry.category or nil
      items[#items + 1] =
        { value = action, label = action.label, note = note, key = action.keys[1], rank = score + index / 1e4 }
    end
  end
  table.sort(items, function(one, other)
    return one.rank < other.rank
  end)
  return items
end

local function open()
  local query, items, row = "", search(""), 1
  local function build()
    local hint = "Search commands, tools, panels and overlays"
    local text, changed, entered, key = ui.field("Search for", query, { focus = true, icon = "search", hint = hint })
    if changed then
      query, items, row = text, search(text), 1
    end
    row = maths.clamp(row + (MOVES[key] or 0), 1, #items)
    if not items[1] then
      return ui.text("Nothing is called that.", { faint = true })
    end
    local chosen, _, clicks = ui.list("Found", items, items[row].value, { rows = ROWS })
    if entered or clicks then
      ui.close_dialog()
      keys.perform(chosen)
    end
  end
  ui.dialog({ width = 480, top = 100, padding = 10, build = build })
end

byway.define.command("palette", { about = "Search", run = open })
keys.bind("palette", "ctrl+k", "ctrl+p", "/")
