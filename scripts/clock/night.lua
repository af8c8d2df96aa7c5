-- Dusk, night and dawn, as the picture shows them.
local clock = require("clock")

local night = {}

-- Each is a list of `{hour, value}`, between which the value changes evenly.
local DARKNESS = { { 0, 1 }, { 5.25, 1 }, { 7, 0 }, { 17.5, 0 }, { 19.5, 1 }, { 24, 1 } }
local LIT_WINDOWS =
  { { 0, 0.15 }, { 1.5, 0.04 }, { 5, 0.04 }, { 6.5, 0.45 }, { 17.5, 0.2 }, { 19, 0.65 }, { 22, 0.55 }, { 24, 0.15 } }

---@param curve number[][]
---@param hour number
---@return number
local function value_at(curve, hour)
  local index = 2
  while curve[index][1] < hour do
    index = index + 1
  end
  local from, to = curve[index - 1], curve[index]
  return from[2] + (to[2] - from[2]) * (hour - from[1]) / (to[1] - from[1])
end

---@param hour number from 0 to 24
---@return byway.Night
function night.at(hour)
  return { darkness = value_at(DARKNESS, hour), windows = value_at(LIT_WINDOWS, hour) }
end

local is_shown = byway.setting("night", { default = true, about = "The picture grows dark in the evening." })

byway.define.widget("night", {
  order = -100,
  draw = function()
    if is_shown then
      byway.view.show_night(night.at(clock.hour()))
    end
  end,
})

return night
