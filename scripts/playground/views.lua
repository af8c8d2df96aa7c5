-- The ways to look at the playground, besides its dye. Each is an overlay.
local draw_arrows = require("air.arrows")
local scenes = require("playground.scenes")

local NAME = scenes.FLUID
local DARK = "#0e1118"
local FULL_SPEED = 30

---@param id string
---@param definition table
---@param field "speed"|"pressure"|"curl"
---@param unit string
---@param steps {colour: string, below: number}[]
local function define_view(id, definition, field, unit, steps)
  definition.legend = {}
  for index, step in ipairs(steps) do
    local label = ("%g"):format(step.below):gsub("-", "−") .. (index == #steps and " " .. unit or "")
    definition.legend[index] = { colour = step.colour, label = label }
  end
  function definition.draw()
    byway.sketch.fluid(NAME, { field = field, steps = steps, smooth = true })
    if field == "speed" then
      draw_arrows(NAME, FULL_SPEED, "#ffffffc0")
    end
  end
  byway.define.overlay("playground_" .. id, definition)
end

---Blue below zero and orange above.
---@param most number
---@return {colour: string, below: number}[]
local function either_way(most)
  return {
    { colour = "#bfe3ff", below = -most },
    { colour = "#1f6fc0", below = -most / 4 },
    { colour = DARK, below = 0 },
    { colour = "#d1590f", below = most / 4 },
    { colour = "#ffe9b0", below = most },
  }
end

define_view("velocity", { name = "Velocity", order = -3 }, "speed", "m/s", {
  { colour = DARK, below = 0 },
  { colour = "#33307f", below = 5 },
  { colour = "#1f7f8f", below = 10 },
  { colour = "#5ec069", below = 20 },
  { colour = "#fbe740", below = FULL_SPEED },
})
define_view("pressure", { name = "Pressure over density", order = -2 }, "pressure", "m²/s²", either_way(200))
define_view("curl", { name = "Curl", order = -1 }, "curl", "per second, anticlockwise", either_way(16))
