-- One layer of air, which the wind blows round the buildings, and into which the traffic exhausts.
local emissions = require("air.emissions")
local gases = require("air.gases")
local settings = require("air.settings")
local shapes = require("town.shapes")

local fluid, storage = byway.fluid, byway.storage

local layer = { FLUID = "air" }

local MARGIN, LEAST_MARGIN = 80, 20 -- m of air round the roads
local MOST_CELLS, LONGEST_SIDE = 160000, 2000
local LAYOUT = ("%g in %s"):format(settings.cell, settings.area_text)
local VISCOSITY = 1 -- m²/s, of eddies smaller than a cell
local DRAG = 0.03 -- 1/s, by the wind above the roofs
local CALM_RISE, RISE_PER_WIND = 0.05, 0.03 -- m/s at which exhaust leaves through the top of the layer

---@param grid byway.FluidGrid
---@param x number
---@param y number
---@return boolean
local function holds(grid, x, y)
  return x >= grid.x and y >= grid.y and x <= grid.x + grid.columns * grid.cell and y <= grid.y + grid.rows * grid.cell
end

---Whether there is any air yet. It comes once the setting is on and the map has a road.
---@return boolean
function layer.exists()
  return settings.on and fluid.grid(layer.FLUID) ~= nil
end

---What turns a dye's value into a concentration in the gas's unit.
---@param id string
---@return number
function layer.scale(id)
  return gases.named(id).per_gram / settings.depth
end

---@param id string
---@param x number
---@param y number
---@return number concentration in the gas's unit
function layer.concentration(id, x, y)
  local grid = layer.exists() and fluid.grid(layer.FLUID)
  if not (grid and holds(grid, x, y)) then
    return 0
  end
  return fluid.sample(layer.FLUID, gases.named(id).dye, x, y) * layer.scale(id)
end

---The concentration in every cell, row by row from the north-west corner.
---@param id string
---@return number[] values, byway.FluidGrid grid
function layer.field(id)
  local values, grid = fluid.read(layer.FLUID, gases.named(id).dye)
  local scale = layer.scale(id)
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
function layer.totals(id)
  local now = layer.exists() and fluid.account(layer.FLUID, gases.named(id).dye)
    or { added = 0, present = 0, blown_out = 0, faded = 0 }
  local before = storage.air and storage.air[id] or { emitted = 0, blown_out = 0, upwards = 0 }
  return {
    emitted = before.emitted + now.added,
    present = now.present,
    blown_out = before.blown_out + now.blown_out + now.faded,
    upwards = before.upwards + now.faded,
  }
end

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

---@param west number
---@param south number
---@param east number
---@param north number
---@return byway.FluidGrid
local function grid_over(west, south, east, north)
  local width, height = east - west + 2 * MARGIN, north - south + 2 * MARGIN
  local least = math.max(math.sqrt(width * height / MOST_CELLS), math.max(width, height) / LONGEST_SIDE)
  local cell = math.max(settings.cell, math.ceil(least))
  local columns, rows = math.max(math.ceil(width / cell), 4), math.max(math.ceil(height / cell), 4)
  return { x = west - MARGIN, y = south - MARGIN, cell = cell, columns = columns, rows = rows, dyes = #gases.ALL }
end

---@return number? west, number? south, number? east, number? north
local function wanted_bounds()
  if not settings.area[1] then
    return byway.map.bounds()
  end
  return shapes.bounds(settings.area)
end

---When the roads outgrow the air it is laid afresh, and what was in it counts as blown out.
function layer.fit_to_map()
  local grid, west, south, east, north = fluid.grid(layer.FLUID), wanted_bounds()
  if not (west and south and east and north) then
    return
  end
  local fits = grid
    and holds(grid, west - LEAST_MARGIN, south - LEAST_MARGIN)
    and holds(grid, east + LEAST_MARGIN, north + LEAST_MARGIN)
  if not fits or storage.air.layout ~= LAYOUT then
    for _, gas in ipairs(gases.ALL) do
      local totals = layer.totals(gas.id)
      totals.blown_out, totals.present = totals.blown_out + totals.present, 0
      storage.air[gas.id] = totals
    end
    fluid.create(layer.FLUID, grid_over(west, south, east, north), weather())
  end
  fluid.follow_map(layer.FLUID)
  storage.air.layout = LAYOUT
end

---Brings it up to date with the settings.
function layer.prepare()
  storage.air = storage.air or {}
  if storage.air.layout ~= LAYOUT then
    layer.fit_to_map()
  end
end

---Adds what the traffic gives off in so many seconds.
---@param seconds number
function layer.take_exhaust(seconds)
  local grid = fluid.grid(layer.FLUID)
  if not grid then
    return
  end
  for _, vehicle in ipairs(byway.traffic.vehicles()) do
    local engine, x, y = emissions.engine_of(vehicle, settings.diesel), vehicle.x, vehicle.y
    if engine and x and y and holds(grid, x, y) then
      local nox, pm, co2 = emissions.rates(engine, math.abs(vehicle.speed), vehicle.acceleration)
      fluid.release(layer.FLUID, x, y, nox * seconds, pm * seconds, co2 * seconds)
    end
  end
end

---@param seconds number
function layer.blow(seconds)
  if layer.exists() then
    fluid.tune(layer.FLUID, weather())
    fluid.step(layer.FLUID, seconds)
  end
end

return layer
