-- The air in the window: an overlay for each gas, and one for the wind.
local air = require("air")
local draw_arrows = require("air.arrows")
local overlays = require("ui.overlays")
local readings = require("air.readings")
local theme = require("ui.theme")
local ui = require("ui.kit")

local define, sketch, view = byway.define, byway.sketch, byway.view

local SHADES = { "#ffe98a78", "#fdbb558c", "#f57d3fa0", "#d62f4bb0", "#6e1a7ac0" }
local WIND_SHADES = { "#ffffff00", "#ddd3f28c", "#b9a3e69c", "#9370d6a8", "#6a3fb5b4" }
local CLEAR = "#ffe98a00"

local memory = view.memory("air")
local shown_first = byway.setting("air_overlay", {
  default = "nox",
  choices = { "nox", "pm", "co2", "wind", "none" },
  about = "The overlay that comes on with the air.",
})

-- To ask to see the air is to turn it on.
local function need_air()
  if not air.settings.on and view.status().interactive then
    memory.greeted = true
    byway.set("air", true)
  end
  return air.exists()
end

local function draw_probes()
  local gas = readings.chosen_gas()
  for _, probe in ipairs(air.probes()) do
    local reading = air.read_probe(probe)
    sketch.dot(reading.x, reading.y, 6, { colour = theme.INK })
    sketch.dot(reading.x, reading.y, 4, { colour = probe.id == memory.probe and theme.ACCENT or theme.WHITE })
    ui.callout(readings.spell(reading[gas.id].now, gas.unit), reading.x, reading.y)
  end
end

for order, gas in ipairs(air.GASES) do
  local steps, legend = { { colour = CLEAR, below = gas.bands[1] } }, {}
  for index, least in ipairs(gas.bands) do
    steps[index + 1] = { colour = SHADES[index], below = gas.bands[index + 1] }
    legend[index] = {
      colour = SHADES[index],
      label = (index < #gas.bands and "%g" or "%g %s or more"):format(least, gas.unit),
    }
  end
  define.overlay("air_" .. gas.id, {
    name = gas.name,
    about = "From the traffic alone. " .. readings.CAVEAT,
    order = 10 + order,
    legend = legend,
    draw = function()
      if need_air() then
        sketch.fluid(air.FLUID, { field = gas.dye, scale = air.scale(gas.id), steps = steps, wall = "#00000000" })
        draw_probes()
      end
    end,
  })
end

local wind_steps = {}
for index, colour in ipairs(WIND_SHADES) do
  local limit = index < #WIND_SHADES and index * math.max(air.settings.wind, 1) / 2 or nil
  local label = ("%g"):format((index - 1) * math.max(air.settings.wind, 1) / 2) .. (limit and "" or " m/s or more")
  wind_steps[index] = { colour = colour, below = limit, label = label }
end

define.overlay("air_wind", {
  name = "Wind",
  about = "At street level, as the buildings turn it.",
  order = 14,
  legend = table.move(wind_steps, 2, #wind_steps, 1, {}),
  draw = function()
    if need_air() then
      sketch.fluid(air.FLUID, { field = "speed", steps = wind_steps, wall = "#00000000" })
      draw_arrows(air.FLUID, 2 * math.max(air.settings.wind, 1), "#0b2545d0")
    end
  end,
})

if air.settings.on then
  define.widget("air_greeting", {
    order = -31,
    draw = function()
      if not memory.greeted and shown_first ~= "none" and not overlays.current() then
        overlays.show("air_" .. shown_first)
      end
      memory.greeted = true
    end,
  })
end
