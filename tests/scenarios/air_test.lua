local air = require("air")
local emissions = require("air.emissions")

local fluid, map, traffic = byway.fluid, byway.map, byway.traffic

local SOUTHERLY = { settings = { air = true, air_wind_from = 180, air_diesel = 0 } }

---A street from west to east through a junction at 0, 0, with a car every six seconds. Bicycles, which have no
---exhaust, cross it.
---@param rule string
local function street(rule)
  local west, centre, east = map.node(-150, 0), map.node(0, 0), map.node(100, 0)
  map.road(west, centre, { rank = 9 })
  map.road(centre, east, { rank = 9 })
  local south, north = map.node(0, -40), map.node(0, 40)
  map.road(centre, south)
  map.road(centre, north)
  map.junction(centre, rule)
  traffic.flow({ from = west, to = east, per_hour = 600, even = true })
  traffic.flow({ from = south, to = north, per_hour = 600, even = true, kind = "bicycle" })
end

---@param id string
local function expect_balance(sim, id)
  local totals = air.totals(id)
  sim.above(totals.present, 0)
  sim.above(totals.blown_out, totals.upwards)
  sim.near(totals.present + totals.blown_out, totals.emitted, "0.01%", id)
end

byway.test("the engines give the published grams a kilometre at 50 km/h", function(sim)
  local published = {
    petrol = { 0.06860, 0.002908, 160.7 },
    diesel = { 0.6972, 0.05744, 178.1 },
    bus = { 5.848, 0.03250, 602.0 },
    heavy = { 8.940, 0.04207, 1024 },
  }
  for name, grams in pairs(published) do
    for gas, rate in ipairs({ emissions.rates(emissions.engines[name], 50 / 3.6, 0) }) do
      sim.near(rate * 72, grams[gas], "0.1%", name)
    end
  end
  local petrol = emissions.engines.petrol
  sim.near(select(3, emissions.rates(petrol, 10, 1)), 4.481, 0.001, "accelerating")
  sim.near(emissions.rates(petrol, 10, -1), 2.17e-4, 1e-9, "coasting")
  sim.equal(select(3, emissions.rates(petrol, 10, -8)), 0, "in an emergency stop")
end)

byway.test("a car at 50 km/h emits its figure into the air, and a bicycle nothing", function(sim)
  byway.define.vehicle("steady", { extends = "car", params = { speed_spread = 0 } })
  local west, east = map.node(0, 0), map.node(500, 0)
  map.road(west, east, { speed = 50 / 3.6 })
  traffic.spawn({ kind = "bicycle", from = east, to = west })
  local car = traffic.spawn({ kind = "steady", from = west, to = east })
  sim.run(10)
  local grams, metres = air.totals("co2").emitted, car.distance
  sim.run(16)
  sim.near((air.totals("co2").emitted - grams) / (car.distance - metres) * 1000, 160.7, "1%")
end, SOUTHERLY)

byway.test("there is more exhaust at a signal's queue than in free flow, and more downwind than upwind", function(sim)
  local means = {}
  for _, rule in ipairs({ "priority", "signals" }) do
    sim.reset()
    street(rule)
    local queue, downwind, upwind = air.add_probe(-20, 0), air.add_probe(-20, 20), air.add_probe(-20, -20)
    sim.run(130)
    means[rule] = air.read_probe(queue).co2.mean
    sim.above(air.read_probe(downwind).co2.mean, 20 * air.read_probe(upwind).co2.mean, "downwind")
    for _, gas in ipairs(air.GASES) do
      expect_balance(sim, gas.id)
    end
  end
  sim.above(means.signals, 1.5 * means.priority, "at the queue")
end, SOUTHERLY)

byway.test("wind goes round a building, and through the place once it is pulled down", function(sim)
  street("priority")
  map.area({ { -90, 20 }, { -50, 20 }, { -50, 36 }, { -90, 36 } }, { surface = "building", height = 9 })
  sim.run(20)
  sim.equal(fluid.sample("air", "solid", -70, 28), 1)
  sim.below(fluid.sample("air", "v", -70, 44), 0.5, "in its lee")
  sim.above(fluid.sample("air", "v", -100, 28), 2.5, "beside it")
  map.clear(map.road(map.node(-70, 15), map.node(-70, 45)), 5)
  sim.run(20)
  sim.above(fluid.sample("air", "v", -70, 28), 1)
end, SOUTHERLY)

byway.test("the air grows with the map, and its accounts go on", function(sim)
  sim.run(1)
  assert(not air.exists())
  street("priority")
  sim.run(50)
  local emitted = air.totals("nox").emitted
  map.road(map.node(300, 0), map.node(400, 0))
  sim.run(2)
  local grid = assert(fluid.grid("air"))
  sim.above(grid.x + grid.columns * grid.cell, 400)
  sim.above(air.totals("nox").emitted, emitted)
  expect_balance(sim, "nox")
end, SOUTHERLY)

byway.test("with an area, only what is emitted there counts", function(sim)
  street("priority")
  sim.run(5)
  sim.equal(air.totals("co2").emitted, 0)
  sim.run(15)
  sim.above(air.totals("co2").emitted, 0)
  sim.equal(assert(fluid.grid("air")).x, -20)
end, { settings = { air = true, air_area = "100,10;60,-10" } })

byway.test("the air goes on exactly from a save, and after a rewind", function(sim)
  street("signals")
  sim.record()
  sim.run(5.3)
  air.add_probe(-100, 5)
  sim.run(2)
  local save = sim.save()
  sim.run(5)
  local hash = sim.hash()
  sim.rewind(3)
  sim.rewind(12.3)
  sim.equal({ sim.hash(), #air.probes() }, { hash, 1 })
  sim.load(save)
  sim.run(5)
  sim.equal(sim.hash(), hash)
  fluid.release("air", 0, 0, 1e-3)
  assert(sim.hash() ~= hash)
end, SOUTHERLY)

byway.test("the tool places a probe, and the overlay gives its units", function(sim)
  street("signals")
  sim.run(20)
  sim.click("Air")
  sim.click({ -100, 4 })
  sim.run(3, sim.frame)
  assert(sim.sees("100 µg/m³ or more") and sim.sees("mean ") and sim.sees("does not predict"))
  sim.above(air.read_probe(air.probes()[1]).nox.mean, 0)
  sim.click("Wind")
  assert(sim.sees("m/s or more"))
  sim.click("Remove")
  sim.equal(air.probes(), {})
  sim.click("Turn the air off")
  assert(not sim.sees("m/s or more") and not sim.sees("Blown out"))
end, SOUTHERLY)

byway.test("with the setting off there is no air", function(sim)
  street("signals")
  sim.run(2)
  sim.equal({ fluid.grid("air"), air.concentration("nox", 0, 0), air.totals("nox").emitted }, { nil, 0, 0 })
end)
