-- What comes out of an exhaust pipe, after Int Panis, Broekx and Liu (2006). Their fit is to a fleet of the early 2000s
-- at town speeds.
local emissions = {}

local HARDEST_BRAKING = -2 -- m/s²; beyond this the fit has a braking engine emit ever more
local COASTING = -0.5 -- m/s²; below this a car's nitrogen oxides follow another fit
local MOPED_MASS, CAR_MASS, VAN_MASS = 500, 2200, 3500 -- kg, at most
local GOLDEN_RATIO = (math.sqrt(5) - 1) / 2

---Each gas has the factors of 1, v, v², a, a² and va, which give grams a second.
---@class air.Engine
---@field co2 number[]
---@field nox number[]
---@field pm number[]
---@field coasting_nox? number[]
---@field scale? number

---@type table<string, air.Engine>
emissions.engines = {
  petrol = {
    co2 = { 0.553, 0.161, -2.89e-3, 0.266, 0.511, 0.183 },
    nox = { 6.19e-4, 8.00e-5, -4.03e-6, -4.13e-4, 3.80e-4, 1.77e-4 },
    coasting_nox = { 2.17e-4, 0, 0, 0, 0, 0 },
    pm = { 0, 1.57e-5, -9.21e-7, 0, 3.75e-5, 1.89e-5 },
  },
  diesel = {
    co2 = { 0.324, 0.0859, 4.96e-3, -0.0586, 0.448, 0.230 },
    nox = { 2.41e-3, -4.11e-4, 6.73e-5, -3.07e-3, 2.14e-3, 1.50e-3 },
    coasting_nox = { 1.68e-3, -6.62e-5, 9.00e-6, 2.50e-4, 2.91e-4, 1.20e-4 },
    pm = { 0, 3.13e-4, -1.84e-5, 0, 7.50e-4, 3.78e-4 },
  },
  bus = {
    co2 = { 0.904, 1.13, -0.0427, 2.81, 3.45, 1.22 },
    nox = { 2.36e-2, 6.51e-3, -1.70e-4, 2.17e-2, 8.94e-3, 7.57e-3 },
    pm = { 2.23e-4, 3.47e-4, -2.38e-5, 2.08e-3, 1.76e-3, 2.23e-4 },
  },
  heavy = {
    co2 = { 1.52, 1.88, -0.0695, 4.71, 5.88, 2.09 },
    nox = { 3.56e-2, 9.71e-3, -2.40e-4, 3.26e-2, 1.33e-2, 1.15e-2 },
    pm = { 2.14e-4, 3.35e-4, -2.22e-5, 2.07e-3, 1.80e-3, 2.27e-4 },
  },
}

-- The paper has no two-wheeler, so this one is a guess.
local petrol = emissions.engines.petrol
emissions.engines.moped =
  { co2 = petrol.co2, nox = petrol.nox, coasting_nox = petrol.coasting_nox, pm = petrol.pm, scale = 0.4 }

---By kind of vehicle: the name of an engine, "car" for petrol or diesel, or "none". A kind that is not here is judged
---by its group and its mass.
---@type table<string, string>
emissions.kinds = {}

---@param kind string
---@return string
local function judge(kind)
  local definition = byway.definition("vehicle", kind)
  local group, mass = definition.group or "motor", definition.mass or CAR_MASS
  if group ~= "motor" then
    return group == "bus" and "bus" or "none"
  end
  return mass <= MOPED_MASS and "moped" or mass <= CAR_MASS and "car" or mass <= VAN_MASS and "diesel" or "heavy"
end

---The golden ratio spreads the diesels evenly, and the same way in every design.
---@param vehicle byway.Vehicle
---@param diesel_share number of cars
---@return air.Engine?
function emissions.engine_of(vehicle, diesel_share)
  local kind = vehicle.kind
  local name = emissions.kinds[kind] or judge(kind)
  emissions.kinds[kind] = name
  if name == "car" then
    name = vehicle.id * GOLDEN_RATIO % 1 < diesel_share and "diesel" or "petrol"
  end
  return emissions.engines[name]
end

---@param f number[]
---@param v number
---@param a number
---@return number
local function fit(f, v, a)
  local rate = f[1] + v * (f[2] + f[3] * v) + a * (f[4] + f[5] * a + f[6] * v)
  return rate > 0 and rate or 0
end

---In grams a second.
---@param engine air.Engine
---@param speed number
---@param acceleration number
---@return number nox, number pm, number co2
function emissions.rates(engine, speed, acceleration)
  local a, scale = acceleration > HARDEST_BRAKING and acceleration or HARDEST_BRAKING, engine.scale or 1
  local nox = a < COASTING and engine.coasting_nox or engine.nox
  return scale * fit(nox, speed, a), scale * fit(engine.pm, speed, a), scale * fit(engine.co2, speed, a)
end

return emissions
