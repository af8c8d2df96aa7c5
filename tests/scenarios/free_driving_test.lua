-- Vehicles off their tracks: their handling, their pilots, and how traffic meets them.
local free = require("free")
local watch = require("watch")

local map, traffic, physics, define = byway.map, byway.traffic, byway.physics, byway.define
local halt, straight = free.halt, free.straight

local GRAVITY, GRIP, STEP = 9.81, 0.9, 0.1

byway.test("traffic brakes for a free car, which Chipmunk leaves alone once it is at rest", function(sim)
  local start, west, east = straight(sim, "one_way")
  local own = start(200)
  halt(sim, own)
  local steps = physics.totals().steps
  traffic.flow({ from = west, to = east, per_hour = 900, stop = 30, even = true })
  sim.run(60)
  sim.above(#traffic.vehicles(), 5)
  for _, vehicle in ipairs(traffic.vehicles()) do
    sim.below(vehicle.speed, 0.1)
    sim.below(vehicle.x, own.x - 4.5)
  end
  sim.equal({ physics.totals().steps, traffic.totals().collisions }, { steps, 0 })
end)

for _, profile in ipairs({ "street", "avenue" }) do
  byway.test("traffic goes round a free car that stands askew in its lane, on the " .. profile, function(sim)
    local start, west, east = straight(sim, profile)
    local own = start(200)
    physics.take(own)
    physics.control(own, { brake = 0.6, steer = -0.02 })
    sim.run(5)
    traffic.flow({ from = west, to = east, per_hour = 400, stop = 60, even = true, mix = { car = 3, bus = 1 } })
    traffic.flow({ from = east, to = west, per_hour = 300, stop = 60, even = true })
    sim.run(170)
    local totals = traffic.totals()
    sim.above(totals.arrived, 9)
    sim.equal({ totals.on_road, totals.collisions, own.state }, { 1, 0, "free" })
  end)
end

byway.test("a free car turns on the radius that its lock gives", function(sim)
  local car = straight(sim)(100, "car", 0)
  physics.take(car)
  local low, high = math.huge, -math.huge
  sim.run(40, function()
    physics.control(car, { throttle = car.speed < 1 and 0.15 or 0.03, steer = 1 })
    if byway.time() > 5 then
      low, high = math.min(low, car.y), math.max(high, car.y)
    end
  end)
  sim.near((high - low) / 2, 2.7 / math.tan(math.rad(33)), 0.05)
end)

byway.test("a free car stops, and corners, no harder than its grip allows", function(sim)
  local car = straight(sim, nil, 3000)(100)
  physics.take(car)
  physics.set_velocity(car, 25, 0)
  local from = car.x
  halt(sim, car)
  local shortest = 25 ^ 2 / (2 * GRIP * GRAVITY)
  sim.between(car.x - from, shortest, 1.15 * shortest, "the braking distance")

  physics.set_velocity(car, 25, 0)
  physics.control(car, { throttle = 0.3, steer = 0.3 })
  sim.run(3)
  local body = physics.body(car)
  sim.between(body.spin * body.speed, 0.6 * GRIP * GRAVITY, GRIP * GRAVITY, "the sideways acceleration")
  sim.below(math.abs(math.atan(body.velocity_y, body.velocity_x) - body.heading), 0.15, "the slip angle")
end)

byway.test("the handbrake swings the tail out", function(sim)
  local car = straight(sim)(100)
  physics.take(car)
  physics.set_velocity(car, 15, 0)
  physics.control(car, { steer = 0.3, handbrake = true })
  sim.run(1.2)
  local body = physics.body(car)
  sim.above(body.heading - math.atan(body.velocity_y, body.velocity_x), 0.5, "the slip angle")
end)

for _, kind in ipairs({ "car", "bicycle", "articulated_bus", "semi" }) do
  byway.test("the " .. kind .. " that is handed back in a field finds its lane and arrives", function(sim)
    local vehicle = straight(sim)(100, kind, 3)
    physics.take(vehicle)
    sim.run(60, function()
      physics.control(
        vehicle,
        { throttle = vehicle.speed < 4 and 0.5 or 0, steer = vehicle.heading > -1.2 and -0.4 or 0 }
      )
      return vehicle.y < -25
    end)
    physics.take(vehicle, "homing")
    local x, y = vehicle.x, vehicle.y
    sim.run_until(function()
      sim.below(math.sqrt((vehicle.x - x) ^ 2 + (vehicle.y - y) ^ 2), vehicle.speed * STEP + 0.2, "a step's move")
      x, y = vehicle.x, vehicle.y
      return vehicle.state == "driving"
    end, 60)
    sim.run_until(function()
      return vehicle.arrived
    end, 150)
  end)
end

byway.test("a car that is handed back nose to nose with another gets round it", function(sim)
  local start, west, east = straight(sim)
  local oncoming = traffic.spawn({ from = east, to = west })
  sim.run(20)
  halt(sim, oncoming)
  local own = start(oncoming.x - 9, "car", 0)
  physics.take(own)
  physics.set_velocity(own, 0, 7.5)
  sim.run(2)
  sim.below(physics.gap(own), 3)
  sim.near(own.y, oncoming.y, 1, "the side that it is on")
  physics.take(own, "homing")
  sim.run_until(function()
    return own.arrived
  end, 90)
  sim.equal(traffic.totals().collisions, 0)
end)

byway.test("a free car passes under a bridge, and another climbs onto it", function(sim)
  local start = straight(sim)
  local nodes = { map.node(200, -200), map.node(200, -60), map.node(200, 60), map.node(200, 200) }
  for index = 1, 3 do
    map.road(nodes[index], nodes[index + 1], { level = index == 2 and 1 or 0 })
  end
  local over = traffic.spawn({ from = nodes[1], to = nodes[4] })
  sim.run(1)
  physics.take(over, "reckless")
  sim.run_until(function()
    return over.y > -30
  end, 30)
  halt(sim, over)
  sim.near(over.y, -2, 2.5, "where it stands")
  local under = start(100, "joyrider")
  sim.run_until(function()
    return under.arrived
  end, 60)
  sim.equal(physics.totals().crashes, 0)
end)

byway.test("a joyrider speeds along its route, round corners, to its goal", function(sim)
  local corners = { map.node(0, 0), map.node(200, 0), map.node(200, 200), map.node(400, 200) }
  for index = 1, 3 do
    map.road(corners[index], corners[index + 1])
  end
  map.road(corners[2], map.node(300, 0))
  map.road(corners[3], map.node(200, 300))
  local rider = traffic.spawn({ kind = "joyrider", from = corners[1], to = corners[4] })
  local fastest, furthest = 0, 0
  sim.run_until(function()
    local body = physics.body(rider)
    fastest, furthest = math.max(fastest, rider.speed), math.max(furthest, body and math.abs(body.offset) or 0)
    return rider.arrived
  end, 60)
  sim.near(fastest, 1.5 * 50 / 3.6, 1)
  sim.below(furthest, 1.2, "how far it strays")
end)

byway.test("a joyrider follows its road when that is moved and split under it", function(sim)
  local start, _, east = straight(sim)
  local rider = start(50, "joyrider")
  sim.run(3)
  map.move(east, 600, 40)
  map.split(map.roads()[1], 0.6)
  local y
  sim.run_until(function()
    y = rider.y or y
    return rider.arrived
  end, 90)
  sim.near(y, 40 - 1.6, 1.5)
end)

byway.test("a car taken just as its road is removed has nowhere to go, and is towed away", function(sim)
  local car = straight(sim)(100)
  map.remove(map.roads()[1])
  physics.take(car, "homing")
  sim.run(100)
  sim.equal(car.state, "wrecked")
end)

byway.test("a driver that was redefined meanwhile takes over when the vehicle rejoins", function(sim)
  local car = straight(sim)(100)
  halt(sim, car)
  define.driver("idm", { extends = "idm", params = { speed_factor = 0.3 } })
  assert(physics.rejoin(car))
  sim.run(30)
  sim.near(car.speed, 0.3 * 50 / 3.6, "20%")
end)

byway.test("bad arguments are errors, and never reach Chipmunk", function(sim)
  local start, west, east = straight(sim)
  local car = start(100)
  local refused = watch.refused
  refused("on its tracks", physics.control, car, { throttle = 1 })
  refused("did you mean 'reckless'", physics.take, car, "reckles")
  refused("not on the road", physics.take, traffic.spawn({ from = west, to = east, start = 1000 }))
  physics.take(car)
  refused("'throttle' must be from", physics.control, car, { throttle = 0 / 0 })
  refused("finite", physics.set_velocity, car, math.huge, 0)
  refused("at most 100", physics.set_velocity, car, 1e200, 0)
  refused("finite", physics.place, "cone", 0 / 0, 0)
  refused("within", physics.place, "cone", 1e30, 0)
  refused("'mass' must be from", define.prop, "ghost", { width = 1, mass = 0, look = "cone" })
  refused("unknown pilot", define.vehicle, "ghost", { extends = "car", pilot = "nobody" })
  local cone = physics.place("cone", 0, 50)
  cone:remove()
  refused("no longer exists", cone.remove, cone)
  for _ = 1, 20 do
    physics.place("barrier", car.x + 1, car.y)
  end
  sim.run(10)
  assert(math.abs(car.x) < 1000)
end)

byway.test("a pilot that fails is switched off, and its vehicle stops", function(sim)
  define.pilot("broken", {
    drive = function()
      return { throttle = 2 }
    end,
  })
  sim.expect_errors(1)
  local car = straight(sim)(100)
  physics.take(car, "broken")
  sim.run(5)
  sim.equal(car.speed, 0)
  assert(select(2, sim.errors()):find("free_driving_test.lua:%d+: 'throttle'"))
end)
