-- The town's air: one layer of it, which the wind blows round the buildings, and into which the traffic exhausts.
-- Nothing here runs unless the setting `air` is on.
local emissions = require("air.emissions")
local settings = require("air.settings")

local ecs, fluid, storage = byway.ecs, byway.fluid, byway.storage

local air = { FLUID = "air", settings = settings }

local EXHAUST_SECONDS, STEP_SECONDS, PROBE_SECONDS = 0.2, 0.4, 1
local MARGIN, LEAST_MARGIN = 80, 20 -- m of air round the roads
local MOST_CELLS, LONGEST_SIDE = 160000, 2000
local LAYOUT = ("%g in %s"):format(settings.cell, settings.area_text)
local VISCOSITY = 1 -- m²/s, of eddies smaller than a cell
local DRAG = 0.03 -- 1/s, by the wind above the roofs
local CALM_RISE, RISE_PER_WIND = 0.05, 0.03 -- m/s at which exhaust leaves through the top of the layer

---@class air.Gas
---@field id "nox"|"pm"|"co2"
---@field dye integer
---@field name string
---@field unit string
---@field per_gram number of that unit in a gram to the cubic metre
---@field bands number[] the limits between the colours of its overlay

---@type air.Gas[]
air.GASES = {
  { id = "nox", dye = 1, name = "Nitrogen oxides", unit = "µg/m³", per_gram = 1e6, bands = { 5, 10, 20, 50, 100 } },
  { id = "pm", dye = 2, name = "Particles", unit = "µg/m³", per_gram = 1e6, bands = { 0.5, 1, 2, 5, 10 } },
  { id = "co2", dye = 3, name = "Carbon dioxide", unit = "mg/m³", per_gram = 1e3, bands = { 2, 5, 10, 20, 50 } },
}

---@param id string
---@return air.Gas
function air.gas(id)
  for _, gas in ipairs(air.GASES) do
    if gas.id == id then
      return gas
    end
  end
  error(("the gas must be nox, pm or co2, not '%s'"):format(id), 3)
end

---@param grid byway.FluidGrid
---@param x number
---@param y number
---@return boolean
local function holds(grid, x, y)
  return x >= grid.x and y >= grid.y and x <= grid.x + grid.columns * grid.cell and y <= grid.y + grid.rows * grid.cell
end

---Whether there is any air yet. It comes once the setting is on and the map has a road.
---@return boolean
function air.exists()
  return settings.on and fluid.grid(air.FLUID) ~= nil
end

---What turns a dye's value into a concentration in the gas's unit.
---@param id string
---@return number
function air.scale(id)
  return air.gas(id).per_gram / settings.depth
end

---@param id string
---@param x number
---@param y number
---@return number concentration in the gas's unit
function air.concentration(id, x, y)
  local grid = air.exists() and fluid.grid(air.FLUID)
  if not (grid and holds(grid, x, y)) then
    return 0
  end
  return fluid.sample(air.FLUID, air.gas(id).dye, x, y) * air.scale(id)
end

---The concentration in every cell, row by row from the north-west corner.
---@param id string
---@return number[] values, byway.FluidGrid grid
function air.field(id)
  local values, grid = fluid.read(air.FLUID, air.gas(id).dye)
  local scale = air.scale(id)
  for index = 1, #values do
    values[index] = values[index] * scale
  end
  return values, grid
end

---@class air.Totals
---@field emitted number grams
---@field present number
---@field blown_out number across the edges, and through the top
---@field upwards number the part of that which went through the top

---@param id string
---@return air.Totals
function air.totals(id)
  local now = air.exists() and fluid.account(air.FLUID, air.gas(id).dye)
    or { added = 0, present = 0, blown_out = 0, faded = 0 }
  local before = storage.air and storage.air[id] or { emitted = 0, blown_out = 0, upwards = 0 }
  return {
    emitted = before.emitted + now.added,
    present = now.present,
    blown_out = before.blown_out + now.blown_out + now.faded,
    upwards = before.upwards + now.faded,
  }
end

-- Probes

byway.define.component("air:probe", {
  fields = { x = 0, y = 0, name = "", readings = 0, nox = 0, pm = 0, co2 = 0, peak_nox = 0, peak_pm = 0, peak_co2 = 0 },
})

---Starts to measure at a place, once a second. `ecs.destroy` takes it away.
---@param x number
---@param y number
---@param name? string
---@return byway.Entity
function air.add_probe(x, y, name)
  local probe = ecs.spawn()
  ecs.set(probe, "air:probe", { x = x, y = y, name = name or ("%.0f, %.0f"):format(x, y) })
  return probe
end

---@return byway.Entity[]
function air.probes()
  return ecs.query("air:probe")
end

---@alias air.Reading {now: number, mean: number, peak: number}

---@param probe byway.Entity
---@return {x: number, y: number, name: string, nox: air.Reading, pm: air.Reading, co2: air.Reading}
function air.read_probe(probe)
  local sums = ecs.get(probe, "air:probe")
  local result = { x = sums.x, y = sums.y, name = sums.name }
  for _, gas in ipairs(air.GASES) do
    result[gas.id] = {
      now = air.concentration(gas.id, sums.x, sums.y),
      mean = sums[gas.id] / math.max(sums.readings, 1),
      peak = sums["peak_" .. gas.id],
    }
  end
  return result
end

local function take_readings()
  for _, probe in ipairs(air.probes()) do
    local sums = ecs.get(probe, "air:probe")
    sums.readings = sums.readings + 1
    for _, gas in ipairs(air.GASES) do
      local now, peak = air.concentration(gas.id, sums.x, sums.y), "peak_" .. gas.id
      sums[gas.id], sums[peak] = sums[gas.id] + now, math.max(sums[peak], now)
    end
  end
end

local function add_listed_probes()
  local taken = {}
  for _, probe in ipairs(air.probes()) do
    local sums = ecs.get(probe, "air:probe")
    taken[("%g,%g"):format(sums.x, sums.y)] = true
  end
  for _, place in ipairs(settings.probes) do
    if not taken[("%g,%g"):format(place[1], place[2])] then
      air.add_probe(place[1], place[2])
    end
  end
  storage.air.probes = settings.probes_text
end

-- The layer of air

---@return byway.FluidParams
local function weather()
  local from = math.rad(settings.wind_from)
  return {
    interval = 0,
    edges = "open",
    wind = { -settings.wind * math.sin(from), -settings.wind * math.cos(from) },
    viscosity = VISCOSITY,
    drag = DRAG,
    diffusion = settings.mixing,
    fade = (CALM_RISE + RISE_PER_WIND * settings.wind) / settings.depth,
    conserve = true,
  }
end

---@return byway.FluidGrid
local function grid_over(west, south, east, north)
  local width, height = east - west + 2 * MARGIN, north - south + 2 * MARGIN
  local least = math.max(math.sqrt(width * height / MOST_CELLS), math.max(width, height) / LONGEST_SIDE)
  local cell = math.max(settings.cell, math.ceil(least))
  local columns, rows = math.max(math.ceil(width / cell), 4), math.max(math.ceil(height / cell), 4)
  return { x = west - MARGIN, y = south - MARGIN, cell = cell, columns = columns, rows = rows, dyes = #air.GASES }
end

---@return number? west, number? south, number? east, number? north
local function wanted_bounds()
  if not settings.area[1] then
    return byway.map.bounds()
  end
  local west, south, east, north = math.huge, math.huge, -math.huge, -math.huge
  for _, place in ipairs(settings.area) do
    west, east = math.min(west, place[1]), math.max(east, place[1])
    south, north = math.min(south, place[2]), math.max(north, place[2])
  end
  return west, south, east, north
end

-- When the roads outgrow the air it is laid afresh, and what was in it counts as blown out.
local function fit_to_map()
  local grid, west, south, east, north = fluid.grid(air.FLUID), wanted_bounds()
  if not west then
    return
  end
  local fits = grid
    and holds(grid, west - LEAST_MARGIN, south - LEAST_MARGIN)
    and holds(grid, east + LEAST_MARGIN, north + LEAST_MARGIN)
  if not fits or storage.air.layout ~= LAYOUT then
    for _, gas in ipairs(air.GASES) do
      local totals = air.totals(gas.id)
      totals.blown_out, totals.present = totals.blown_out + totals.present, 0
      storage.air[gas.id] = totals
    end
    fluid.create(air.FLUID, grid_over(west, south, east, north), weather())
  end
  fluid.follow_map(air.FLUID)
  storage.air.layout = LAYOUT
end

local function exhaust()
  storage.air = storage.air or {}
  if storage.air.layout ~= LAYOUT then
    fit_to_map()
  end
  if storage.air.probes ~= settings.probes_text then
    add_listed_probes()
  end
  local grid = fluid.grid(air.FLUID)
  if not grid then
    return
  end
  for _, vehicle in ipairs(byway.traffic.vehicles()) do
    local engine, x, y = emissions.engine_of(vehicle, settings.diesel), vehicle.x, vehicle.y
    if engine and x and y and holds(grid, x, y) then
      local nox, pm, co2 = emissions.rates(engine, math.abs(vehicle.speed), vehicle.acceleration)
      fluid.release(air.FLUID, x, y, nox * EXHAUST_SECONDS, pm * EXHAUST_SECONDS, co2 * EXHAUST_SECONDS)
    end
  end
end

local function blow()
  if air.exists() then
    fluid.tune(air.FLUID, weather())
    fluid.step(air.FLUID, STEP_SECONDS)
  end
end

---@param summary table
local function summarise(summary)
  local grid = fluid.grid(air.FLUID)
  summary.air = { cell = grid and grid.cell, wind = settings.wind, wind_from = settings.wind_from, probes = {} }
  for _, gas in ipairs(air.GASES) do
    summary.air[gas.id] = air.totals(gas.id)
  end
  for index, probe in ipairs(air.probes()) do
    summary.air.probes[index] = air.read_probe(probe)
  end
end

if settings.on then
  byway.every(EXHAUST_SECONDS, exhaust)
  byway.every(STEP_SECONDS, blow)
  byway.every(PROBE_SECONDS, take_readings)
  byway.on("summary", summarise)
  byway.on("edit", function()
    if storage.air then
      fit_to_map()
    end
  end)
else
  byway.on("reload", function()
    if storage.air then
      storage.air = nil
      fluid.remove(air.FLUID)
    end
  end)
end

return air
