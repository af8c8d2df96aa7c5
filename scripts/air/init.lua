-- The town's air. Nothing here runs unless the setting `air` is on. See docs/air.md.
local gases = require("air.gases")
local layer = require("air.layer")
local probes = require("air.probes")
local settings = require("air.settings")

local fluid, storage = byway.fluid, byway.storage

local air = {
  settings = settings,
  GASES = gases.ALL,
  gas = gases.named,

  FLUID = layer.FLUID,
  exists = layer.exists,
  scale = layer.scale,
  concentration = layer.concentration,
  field = layer.field,
  totals = layer.totals,

  add_probe = probes.add,
  probes = probes.all,
  read_probe = probes.read,
}

local EXHAUST_SECONDS, STEP_SECONDS, PROBE_SECONDS = 0.2, 0.4, 1

local function exhaust()
  layer.prepare()
  probes.add_listed()
  layer.take_exhaust(EXHAUST_SECONDS)
end

---@param summary table
local function summarise(summary)
  local grid = fluid.grid(layer.FLUID)
  summary.air = { cell = grid and grid.cell, wind = settings.wind, wind_from = settings.wind_from, probes = {} }
  for _, gas in ipairs(gases.ALL) do
    summary.air[gas.id] = layer.totals(gas.id)
  end
  for index, probe in ipairs(probes.all()) do
    summary.air.probes[index] = probes.read(probe)
  end
end

if settings.on then
  byway.every(EXHAUST_SECONDS, exhaust)
  byway.every(STEP_SECONDS, function()
    layer.blow(STEP_SECONDS)
  end)
  byway.every(PROBE_SECONDS, probes.take_readings)
  byway.on("summary", summarise)
  byway.on("edit", function()
    if storage.air then
      layer.fit_to_map()
    end
  end)
else
  byway.on("reload", function()
    if storage.air then
      storage.air = nil
      fluid.remove(layer.FLUID)
    end
  end)
end

return air
