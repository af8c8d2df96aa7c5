-- Places at which the air is measured.
local gases = require("air.gases")
local layer = require("air.layer")
local settings = require("air.settings")

local ecs, storage = byway.ecs, byway.storage

local probes = {}

byway.define.component("air:probe", {
  fields = { x = 0, y = 0, name = "", readings = 0, nox = 0, pm = 0, co2 = 0, peak_nox = 0, peak_pm = 0, peak_co2 = 0 },
})

---Starts to measure at a place, once a second. `ecs.destroy` takes it away.
---@param x number
---@param y number
---@param name? string
---@return byway.Entity
function probes.add(x, y, name)
  local probe = ecs.spawn()
  ecs.set(probe, "air:probe", { x = x, y = y, name = name or ("%.0f, %.0f"):format(x, y) })
  return probe
end

---@return byway.Entity[]
function probes.all()
  return ecs.query("air:probe")
end

---@alias air.Reading {now: number, mean: number, peak: number}

---@param probe byway.Entity
---@return {x: number, y: number, name: string, nox: air.Reading, pm: air.Reading, co2: air.Reading}
function probes.read(probe)
  local sums = ecs.get(probe, "air:probe")
  local result = { x = sums.x, y = sums.y, name = sums.name }
  for _, gas in ipairs(gases.ALL) do
    result[gas.id] = {
      now = layer.concentration(gas.id, sums.x, sums.y),
      mean = sums[gas.id] / math.max(sums.readings, 1),
      peak = sums["peak_" .. gas.id],
    }
  end
  return result
end

function probes.take_readings()
  for _, probe in ipairs(probes.all()) do
    local sums = ecs.get(probe, "air:probe")
    sums.readings = sums.readings + 1
    for _, gas in ipairs(gases.ALL) do
      local now, peak = layer.concentration(gas.id, sums.x, sums.y), "peak_" .. gas.id
      sums[gas.id], sums[peak] = sums[gas.id] + now, math.max(sums[peak], now)
    end
  end
end

---Adds those that the setting names, if that has changed.
function probes.add_listed()
  if storage.air.probes == settings.probes_text then
    return
  end
  local taken = {}
  for _, probe in ipairs(probes.all()) do
    local sums = ecs.get(probe, "air:probe")
    taken[("%g,%g"):format(sums.x, sums.y)] = true
  end
  for _, place in ipairs(settings.probes) do
    if not taken[("%g,%g"):format(place[1], place[2])] then
      probes.add(place[1], place[2])
    end
  end
  storage.air.probes = settings.probes_text
end

return probes
