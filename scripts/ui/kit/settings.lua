-- Declared settings as controls.
local controls = require("ui.kit.controls")
local field = require("ui.kit.field")
local lists = require("ui.kit.lists")
local messages = require("ui.messages")
local texts = require("ui.kit.texts")
local theme = require("ui.theme")
local units = require("ui.units")

local MOST_BUTTONS = 3

---@type table<string, any> by full name: what a control shows until it is let go, or entered
local drafts = {}
---@type table[]?, integer?
local declared, revision

---A setting that counts things moves in whole steps, and one that scales something does not.
---@param setting table
---@return number?
local function step_of(setting)
  local is_whole = setting.default % 1 == 0 and setting.min % 1 == 0 and setting.max % 1 == 0
  local range = setting.max - setting.min
  return setting.step or is_whole and range < 300 and (setting.min > 0 or range > 4) and 1 or nil
end

---@param setting table
---@param label string
---@param value any
---@return any value, boolean finished
local function control(setting, label, value)
  if type(setting.default) == "boolean" then
    return controls.checkbox(label, value)
  elseif setting.choices then
    local items = units.items(setting.choices)
    return (#items > MOST_BUTTONS and lists.dropdown or lists.choice)(label, value, items)
  elseif setting.min and setting.max and setting.max - setting.min < math.huge then
    local chosen, _, finished = controls.slider(label, value, setting.min, setting.max, { step = step_of(setting) })
    return chosen, finished
  end
  texts.text(label, { faint = true })
  local text, _, entered = field(label, tostring(value))
  return text, entered
end

---@param setting table
---@return boolean changed
local function show(setting)
  local name = setting.mod .. ":" .. setting.name
  if drafts[name] == nil then
    drafts[name] = setting.value
  end
  local value, finished = control(setting, units.label(setting.name), drafts[name])
  drafts[name] = value
  if setting.about then
    texts.space(-theme.GAP)
    texts.text(setting.about, { faint = true, size = 11 })
    texts.space(4)
  end
  if not finished or value == setting.value then
    return false
  end
  local sound, problem = pcall(byway.set, name, value)
  if sound then
    setting.value = value
  else
    messages.notify(tostring(problem):gsub("^.*: the value", units.label(setting.name)), { warning = true })
    drafts[name] = nil
  end
  return sound
end

---A control for each setting of a mod, or of "world". Changing one reloads the scripts.
---@param mod string
---@param except? table<string, any> has the names of those to leave out
---@return integer count, boolean changed
return function(mod, except)
  if revision ~= byway.view.revision() then
    declared, revision = byway.settings(), byway.view.revision()
  end
  local count, changed = 0, false
  for _, setting in ipairs(declared or {}) do
    if setting.mod == mod and (except or {})[setting.name] == nil then
      count, changed = count + 1, show(setting) or changed
    end
  end
  return count, changed
end
