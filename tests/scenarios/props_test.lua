-- Cones, barrels and barriers.
local straight = require("free").straight

local physics, traffic = byway.physics, byway.traffic

byway.test("traffic that touches nothing costs Chipmunk nothing, however near the props", function(sim)
  local _, west, east = straight(sim)
  for x = 50, 550, 10 do
    physics.place("cone", x, -3.6)
  end
  traffic.flow({ from = west, to = east, per_hour = 1200, mix = { car = 3, semi = 1 } })
  sim.run(120)
  sim.above(traffic.totals().arrived, 10)
  sim.equal(physics.totals(), { steps = 0, bodies = 0, crashes = 0, knocks = 0 })
end)

byway.test("a car knocks props over, and is slowed by each according to its mass", function(sim)
  local car = straight(sim)(100)
  physics.take(car)
  local losses = {}
  for _, kind in ipairs({ "cone", "barrel", "barrier" }) do
    local prop = physics.place(kind, car.x + 8, car.y)
    local x, speed = prop.x, 12
    physics.set_velocity(car, speed, 0)
    sim.run(2, function()
      losses[kind], speed = speed - car.speed, car.speed
      return prop.knocked
    end)
    sim.run(0.5)
    sim.above(prop.x, x + 3)
    sim.equal(prop.fallen, kind ~= "barrier")
    prop:remove()
  end
  for kind, mass in pairs({ cone = 5, barrel = 40, barrier = 450 }) do
    sim.near(losses[kind], 1.2 * 11.8 * mass / (1400 + mass), 0.15, "the speed lost to a " .. kind)
  end
  sim.equal({ physics.totals().knocks, physics.totals().crashes }, { 3, 1 }, "only the barrier is a crash")
end)

byway.test("a knocked prop raises an event, and is stood up again once its place is clear", function(sim)
  local car = straight(sim)(100, "car", 0)
  local cone, told = physics.place("cone", car.x + 4.5, car.y), nil
  local x = cone.x
  byway.on("knock", function(knock)
    told = knock
  end)
  physics.take(car)
  physics.set_velocity(car, 6, 0)
  physics.control(car, { brake = 1 })
  sim.run(70)
  sim.equal({ told.prop, told.vehicle, cone.fallen }, { cone, car, true })
  physics.take(car, "homing")
  sim.run(10)
  sim.equal({ cone.x, cone.fallen, cone.knocked }, { x, false, false })
end)

byway.test("a blow that comes through a light prop still knocks a vehicle off its tracks", function(sim)
  local start = straight(sim)
  local semi, car = start(115, "semi", 0), start(80, "car", 0)
  physics.place("barrel", 90, car.y)
  physics.take(car)
  physics.set_velocity(car, 35, 0)
  sim.run(1)
  sim.equal(physics.body(semi).pilot, "crashed")
end)

byway.test("traffic stops for a standing cone, and drives over one that it could not stop for", function(sim)
  local start = straight(sim, "one_way")
  local car = start(50)
  local sudden, seen = physics.place("cone", car.x + 6, 0), physics.place("cone", 300, 0)
  sim.run(50)
  sim.equal({ sudden.fallen, seen.knocked, car.state, car.reason }, { true, false, "driving", "obstacle" })
  seen:remove()
  sim.run_until(function()
    return car.arrived
  end, 40)
  sim.equal(traffic.totals().collisions, 0)
end)
