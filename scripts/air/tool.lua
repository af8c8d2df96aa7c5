-- The tool that sets the wind and places probes.
local air = require("air")
local export = require("ui.understand.export")
local overlays = require("ui.overlays")
local readings = require("air.readings")
local tools = require("ui.tools")
local ui = require("ui.kit")

local define, ecs = byway.define, byway.ecs

local WIND_ICON = "M3 9 H14 C18 9 18 4 14.5 4 M3 13 H18 C22.5 13 22.5 7.5 19 7.5 M3 17 H12 C16 17 16 21.5 12.5 21.5"
local REACH = 12 -- pixels

local memory = byway.view.memory("air")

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
    items[index] =
      { value = probe.id, label = reading.name, note = "mean " .. readings.spell(reading[gas.id].mean, gas.unit) }
    chosen = (not chosen or probe.id == memory.probe) and probe or chosen
  end
  if not chosen then
    return
  end
  ui.separator()
  memory.probe = ui.list("Probes", items, chosen.id, { rows = 4 })
  ui.value("Its peak", readings.spell(air.read_probe(chosen)[gas.id].peak, gas.unit))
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
  local gas = readings.chosen_gas()
  local totals = air.totals(gas.id)
  ui.value("Emitted", readings.spell_mass(totals.emitted))
  ui.value("In the air", readings.spell_mass(totals.present))
  ui.value("Blown out", readings.spell_mass(totals.blown_out))
  show_probes(gas)
  ui.text(readings.CAVEAT, { faint = true, size = 11 })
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
