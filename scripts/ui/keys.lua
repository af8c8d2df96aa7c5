-- Which keys do what. An action is a command, by its id, or a tool, a panel or an overlay, as in "tool/road".
-- Its keys are the player's own choice, or else its `shortcut` and whatever `keys.bind` has given it.
local catalogue = require("ui.catalogue")

local view, window = byway.view, byway.window

local keys = {}

local PREFERENCE = "key."
local CATEGORIES = { "command", "tool", "panel", "overlay" }

---@class ui.Action
---@field id string
---@field label string
---@field entry ui.Entry
---@field keys string[]

---@type {action: string, key: string}[]
local bindings = {}
---@type table<string, fun(id: string)>
local performers = { command = view.perform }
---@type {revision: integer, list: ui.Action[], by_id: table<string, ui.Action>, by_key: table<string, ui.Action>}?
local known
---@type {key: string, command: string}[] those that are down
local held = {}

---Says how to carry out the actions of a category.
---@param category string
---@param performer fun(id: string)
function keys.teach(category, performer)
  performers[category] = performer
end

---A key is named in lower case, after any `ctrl+`, `alt+` and `shift+`. It is taken from whatever had it.
---@param command string
---@param ... string
function keys.bind(command, ...)
  byway.definition("command", command) -- so that a misspelt one fails here, and not at the key
  for _, key in ipairs({ ... }) do
    table.insert(bindings, { action = command, key = key })
  end
  known = nil
end

---@param input byway.Input
---@return string
function keys.name_of(input)
  return (input.control and "ctrl+" or "")
    .. (input.alt and "alt+" or "")
    .. (input.shift and "shift+" or "")
    .. input.text
end

---@param list ui.Action[]
---@return {action: string, key: string}[] from the weakest claim to the strongest
local function claims_of(list)
  local claims = {}
  for _, action in ipairs(list) do
    claims[#claims + 1] = action.entry.shortcut and { action = action.id, key = action.entry.shortcut:lower() }
  end
  table.move(bindings, 1, #bindings, #claims + 1, claims)
  for _, action in ipairs(list) do
    local chosen = window.recall(PREFERENCE .. action.id)
    for index = chosen and #claims or 0, 1, -1 do
      if claims[index].action == action.id then
        table.remove(claims, index)
      end
    end
    claims[#claims + 1] = chosen and chosen ~= "" and { action = action.id, key = chosen } or nil
  end
  return claims
end

local function survey()
  if known and known.revision == view.revision() then
    return known
  end
  known = { revision = view.revision(), list = {}, by_id = {}, by_key = {} }
  for _, category in ipairs(CATEGORIES) do
    for _, entry in ipairs(catalogue.list(category)) do
      local id = category == "command" and entry.id or category .. "/" .. entry.id
      known.by_id[id] = { id = id, label = entry.name or entry.title or entry.about, entry = entry, keys = {} }
      table.insert(known.list, known.by_id[id])
    end
  end
  local claims = claims_of(known.list)
  for _, claim in ipairs(claims) do
    known.by_key[claim.key] = known.by_id[claim.action]
  end
  for _, claim in ipairs(claims) do
    if known.by_key[claim.key].id == claim.action then
      table.insert(known.by_id[claim.action].keys, claim.key)
    end
  end
  return known
end

---@return ui.Action[]
function keys.actions()
  return survey().list
end

---The first key of an action, if it has any.
---@param id string
---@return string?
function keys.of(id)
  local action = survey().by_id[id]
  return action and action.keys[1]
end

---The player's own choice of key for an action, which is remembered. An empty one is no key, and nil the usual ones.
---@param id string
---@param key string?
function keys.choose(id, key)
  for _, action in ipairs(key and key ~= "" and survey().list or {}) do
    if window.recall(PREFERENCE .. action.id) == key then
      window.remember(PREFERENCE .. action.id, "")
    end
  end
  window.remember(PREFERENCE .. id, key)
  known = nil
end

---@param id string
---@return ui.Action?
function keys.action(id)
  return survey().by_id[id]
end

---@param action ui.Action
---@return boolean
function keys.is_enabled(action)
  local entry = action.entry
  return not entry.enabled or view.call(entry.category, entry.id, "enabled") and true or false
end

---@param action ui.Action
function keys.perform(action)
  if keys.is_enabled(action) then
    performers[action.entry.category](action.entry.id)
  end
end

---@param input byway.Input
---@return ui.Action?
local function action_of(input)
  local by_key = survey().by_key
  return by_key[keys.name_of(input)] or not input.control and not input.alt and by_key[input.text] or nil
end

byway.define.widget("keys", {
  order = -50,

  update = function(seconds)
    for _, down in ipairs(held) do
      view.perform(down.command, seconds)
    end
  end,

  input = function(input)
    local action = input.kind == "key_down" and not input.repeated and action_of(input)
    if action then
      held[#held + 1] = action.entry.hold and { key = input.text, command = action.id }
      keys.perform(action)
      return true
    end
    for index = input.kind == "key_up" and #held or 0, 1, -1 do
      if held[index].key == input.text then
        table.remove(held, index)
      end
    end
  end,
})

return keys
