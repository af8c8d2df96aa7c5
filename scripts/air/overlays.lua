-- The air in the window: an overlay for each gas and for the wind, and a tool that places probes.
local air = require("air")
local draw_arrows = require("air.arrows")
local export = require("ui.understand.export")
local overlays = require("ui.overlays")
local theme = require("ui.theme")
local tools = require("ui.tools")
local ui = require("ui.kit")

local define, ecs, sketch, view = byway.define, byway.ecs, byway.sketch, byway.view

local WIND_ICON = "M3 9 H14 C18 9 18 4 14.5 4 M3 13 H18 C22.5 13 22.5 7.5 19 7.5 M3 17 H12 C16 17 16 21.5 12.5 21.5"
local SHADES = { "#ffe98a78", "#fdbb558c", "#f57d3fa0", "#d62f4bb0", "#6e1a7ac0" }
local WIND_SHADES = { "#ffffff00", "#ddd3f28c", "#b9a3e69c", "#9370d6a8", "#6a3fb5b4" }
local CLEAR = "#ffe98a00"
local REACH = 12 -- pixels
local CAVEAT = "A flat model compares designs. It does not predict legal limits."

local memory = view.memory("air")
local shown_first = byway.setting("air_overlay", {
  default = "nox",
  choices = { "nox", "pm", "co2", "wind", "none" },
  about = "The overlay that comes on with the air.",
})

---@return air.Gas
local function chosen_gas()
  local id = (overlays.current() or ""):match("^air_(.*)")
  return air.gas(id ~= "wind" and id or "nox")
end

---@param value number
---@param unit string
---@return string
local function spell(value, unit)
  return (value >= 100 and "%.0f %s" or value >= 1 and "%.1f %s" or "%.2f %s"):format(value, unit)
end

---@param grams number
---@return string
local function spell_mass(grams)
  return grams >= 1000 and spell(grams / 1000, "kg") or spell(grams, "g")
end

-- To ask to see the air is to turn it on.
local function need_air()
  if not air.settings.on and view.status().interactive then
    memory.greeted = true
    byway.set("air", true)
  end
  return air.exists()
end

local function draw_probes()
  local gas = chosen_gas()
  for _, probe in ipairs(air.probes()) do
    local reading = air.read_probe(probe)
    sketch.dot(reading.x, reading.y, 6, { colour = theme.INK })
    sketch.dot(reading.x, reading.y, 4, { colour = probe.id == memory.probe and theme.ACCENT or theme.WHITE })
    ui.callout(spell(reading[gas.id].now, gas.unit), reading.x, reading.y)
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
    about = "From the traffic alone. " .. CAVEAT,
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

-- The tool

---@param label string
---@param name string of the setting
---@param value number
---@param most number
---@param options ui.SliderOptions
local function setting_slider(label, name, value, most, options)
  local chosen = ui.slider_on_release(label, value, 0, most, options)
  if chosen then
    byway.set(name, chosen)
  end
end

---@return string[], any[][]
local function tabulate()
  local rows = {}
  for _, probe in ipairs(air.probes()) do
    local reading = air.read_probe(probe)
    for _, gas in ipairs(air.GASES) do
      local own = reading[gas.id]
      rows[#rows + 1] = { reading.name, reading.x, reading.y, gas.id, gas.unit, own.now, own.mean, own.peak }
    end
  end
  return { "probe", "x", "y", "gas", "unit", "now", "mean", "peak" }, rows
end

---@param gas air.Gas
local function show_probes(gas)
  local items, chosen = {}, nil
  for index, probe in ipairs(air.probes()) do
    local reading = air.read_probe(probe)
    items[index] = { value = probe.id, label = reading.name, note = "mean " .. spell(reading[gas.id].mean, gas.unit) }
    chosen = (not chosen or probe.id == memory.probe) and probe or chosen
  end
  if not chosen then
    return
  end
  ui.separator()
  memory.probe = ui.list("Probes", items, chosen.id, { rows = 4 })
  ui.value("Its peak", spell(air.read_probe(chosen)[gas.id].peak, gas.unit))
  ui.row(function()
    export.button("air probes", tabulate, "Export as CSV")
    if ui.button("Remove", { icon = "trash" }) then
      ecs.destroy(chosen)
    end
  end)
end

local function options()
  local items = { { value = "air_nox", label = "NOx" }, { value = "air_pm", label = "PM" } }
  items[3], items[4] = { value = "air_co2", label = "CO2" }, { value = "air_wind", label = "Wind" }
  local overlay, changed = ui.choice("Show", overlays.current(), items)
  if changed then
    overlays.show(overlay)
  end
  setting_slider("Wind speed", "air_wind", air.settings.wind, 15, { step = 0.5, unit = "m/s" })
  setting_slider("Wind from", "air_wind_from", air.settings.wind_from, 360, { step = 5, unit = "°" })
  local gas = chosen_gas()
  local totals = air.totals(gas.id)
  ui.value("Emitted", spell_mass(totals.emitted))
  ui.value("In the air", spell_mass(totals.present))
  ui.value("Blown out", spell_mass(totals.blown_out))
  show_probes(gas)
  ui.text(CAVEAT, { faint = true, size = 11 })
  if ui.button("Turn the air off") then
    tools.choose(nil)
    overlays.show(nil)
    byway.set("air", false)
  end
end

---@param pointer byway.Pointer
local function click(pointer)
  for _, probe in ipairs(air.probes()) do
    local place = ecs.get(probe, "air:probe")
    if (place.x - pointer.x) ^ 2 + (place.y - pointer.y) ^ 2 < (REACH * pointer.metres_per_pixel) ^ 2 then
      memory.probe = probe.id
      return
    end
  end
  memory.probe = air.add_probe(pointer.x, pointer.y).id
end

define.tool("air", {
  name = "Air",
  about = "See where the exhaust goes, set the wind, and measure at any place.",
  icon = WIND_ICON,
  order = 56,
  hint = "Click to place a probe",
  start = function()
    if not (overlays.current() or ""):match("^air_") then
      overlays.show("air_nox")
    end
  end,
  click = click,
  options = options,
})
