-- The controls that the traffic tools and panels share.
local ui = require("ui.kit")
local units = require("ui.units")

local demand = {}

local MOST_PER_HOUR = 2400

---Shows the player why the core refuses something, and tells whether it was done.
---@param action function
---@param ... any
---@return any
function demand.try(action, ...)
  local sound, result = ui.attempt(action, ...)
  return sound and (result or true)
end

---@param without? table<string, number>
---@return ui.Item[]
function demand.kinds(without)
  local items = {}
  for _, id in ipairs(byway.view.list("vehicle")) do
    local owner = id:match("^(.*):")
    local item = { value = id, label = units.label(id) .. (owner and (" (%s)"):format(owner) or "") }
    if not (without and without[id]) and not byway.definition("vehicle", id).runs_on then
      table.insert(items, id == "car" and 1 or #items + 1, item)
    end
  end
  return items
end

---Gives one kind a share, and the others the rest in the proportions that they had.
---@param mix table<string, number> in percent
---@param kind string
---@param percent number
local function set_share(mix, kind, percent)
  local others, count = 0, 0
  for other, share in pairs(mix) do
    if other ~= kind then
      others, count = others + share, count + 1
    end
  end
  for other, share in pairs(mix) do
    mix[other] = (100 - percent) * (others > 0 and share / others or 1 / math.max(count, 1))
  end
  mix[kind] = count > 0 and percent or 100
end

---@param weights table<string, number>
---@return table<string, number>
function demand.in_percent(weights)
  local total, mix = 0, {}
  for _, weight in pairs(weights) do
    total = total + weight
  end
  for kind, weight in pairs(weights) do
    mix[kind] = 100 * weight / total
  end
  return mix
end

---@param percent number
---@return string
local function whole_percent(percent)
  return ("%.0f%%"):format(percent)
end

---A slider for each kind, which changes the mix in place. It gives true when a change is finished.
---@param mix table<string, number> in percent
---@return boolean
function demand.mix_controls(mix)
  local is_finished = false
  for kind in pairs(mix) do
    local options = { step = 1, format = whole_percent }
    local percent, changed, finished = ui.slider(units.label(kind), mix[kind], 0, 100, options)
    if changed then
      set_share(mix, kind, percent)
    end
    is_finished = is_finished or finished
  end
  local added = ui.dropdown("Add a kind", nil, demand.kinds(mix))
  if added then
    set_share(mix, added, 10)
  end
  return is_finished or added ~= nil
end

---@param per_hour number
---@param most? number
---@return number, boolean, boolean
function demand.rate_slider(per_hour, most)
  return ui.slider("Vehicles an hour", per_hour, 0, math.max(most or 0, MOST_PER_HOUR), { step = 20 })
end

return demand
