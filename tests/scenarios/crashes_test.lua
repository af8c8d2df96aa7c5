-- Vehicles that hit each other and buildings, and what follows.
local free = require("free")
local mayhem = require("mayhem")

local map, traffic, physics, define = byway.map, byway.traffic, byway.physics, byway.define
local halt, straight = free.halt, free.straight

local GRAVITY, GRIP, STEP = 9.81, 0.9, 0.1

local function momentum(...)
  local x, y = 0, 0
  for _, vehicle in ipairs({ ... }) do
    local body = physics.body(vehicle)
    x, y = x + body.mass * body.velocity_x, y + body.mass * body.velocity_y
  end
  return x, y
end

local function until_crash(sim, seconds)
  sim.run_until(function()
    return physics.totals().crashes > 0
  end, seconds)
end

byway.test("momentum is kept when a car rams a van that is on its tracks", function(sim)
  local start = straight(sim)
  local van, car = start(90, "van", 5), start(20, "car")
  physics.take(car)
  physics.set_velocity(car, 35, 0)
  local before, closing
  sim.run(10, function()
    if van.state == "free" then
      return true
    end
    before, closing = momentum(car) + 2600 * van.speed, car.speed - van.speed
  end)
  sim.equal(physics.totals().crashes, 1)
  sim.above(closing, 15)
  -- All that can change it is the road, through the tyres, for one step.
  sim.near(momentum(car, van), before, GRIP * GRAVITY * (1400 + 2600) * STEP)
  sim.between(van.speed - car.speed, 0, 0.3 * closing, "the speed at which they part")
end)

byway.test("on ice, momentum is kept both ways through a glancing crash with an articulated lorry", function(sim)
  define.vehicle("car", { extends = "car", grip = 0.05 })
  define.vehicle("semi", { extends = "semi", grip = 0.05 })
  local start = straight(sim)
  local semi, car = start(100, "semi", 0), start(75, "car", 0)
  physics.take(semi)
  physics.take(car)
  physics.set_velocity(semi, 0, 0)
  physics.set_velocity(car, 30, 4)
  local x, y
  sim.run(3, function()
    if physics.totals().crashes > 0 then
      return true
    end
    x, y = momentum(car, semi)
  end)
  sim.below(physics.body(car).velocity_x, 20)
  local after_x, after_y = momentum(car, semi)
  local most = 0.05 * GRAVITY * (1400 + 30000) * STEP
  sim.near(after_x, x, most)
  sim.near(after_y, y, most)
end)

byway.test("a crash raises an event, blocks the road until it is cleared, and counts as a collision", function(sim)
  local start, west, east = straight(sim, "one_way")
  local victim, rammer = start(230, "car", 0), start(200, "car", 0)
  local told = {}
  byway.on("crash", function(crash)
    table.insert(told, crash)
    physics.take(crash.vehicle, "crashed")
  end)
  physics.take(rammer)
  physics.set_velocity(rammer, 25, 0)
  until_crash(sim, 5)
  sim.equal({ told[1].vehicle, told[1].other }, { rammer, victim })
  sim.between(told[1].speed, 20, 25)
  sim.near(told[1].x, victim.x - 0.9, 1.5)
  local crashed_at = byway.time()
  local follower = traffic.spawn({ from = west, to = east })
  sim.run(58)
  sim.equal({ victim.state, rammer.state, follower.reason }, { "free", "free", "obstacle" })
  sim.below(follower.x, rammer.x)
  sim.equal(follower.waits_for, rammer)
  sim.run_until(function()
    return follower.arrived
  end, 60)
  sim.equal({ victim.state, rammer.state }, { "wrecked", "wrecked" })
  sim.near(victim.finished, crashed_at + 60, 0.3)
  local totals = traffic.totals()
  sim.equal({ #told, totals.collisions, totals.removed, totals.arrived, totals.on_road }, { 1, 1, 0, 1, 0 })
end)

-- Two free cars at rest, one a little behind the other.
local function standing_pair(sim)
  local start = straight(sim)
  local first, second = start(110, "car", 0), start(100, "car", 0)
  halt(sim, first)
  halt(sim, second)
  return first, second
end

byway.test("after a gentle bump both drive on", function(sim)
  local first, second = standing_pair(sim)
  sim.run(20, function()
    physics.control(second, { throttle = second.speed < 1.5 and 0.4 or 0 })
    return physics.totals().crashes > 0
  end)
  physics.take(first, "crashed")
  physics.take(second, "crashed")
  sim.run_until(function()
    return first.arrived and second.arrived
  end, 90)
  sim.equal(traffic.totals().collisions, 1)
end)

byway.test("a building stops a car, and one handed back there backs away from it", function(sim)
  local start = straight(sim)
  map.area({ { 60, -30 }, { 160, -30 }, { 160, -12 }, { 60, -12 } }, { surface = "building", height = 8 })
  local car = start(100, "car", 0)
  physics.take(car)
  sim.run(30, function()
    physics.control(car, { throttle = car.speed < 2 and 0.5 or 0, steer = car.heading > -1.5 and -0.5 or 0 })
  end)
  sim.near(car.y, -12 + 3.6, 0.25)
  sim.equal(physics.totals().crashes, 1)
  physics.take(car, "homing")
  sim.run_until(function()
    return car.arrived
  end, 120)
  sim.equal(physics.totals().crashes, 1)
end)

byway.test("sooner or later a joyrider crashes in the crash world", function(sim)
  sim.open("crash")
  until_crash(sim, 1500)
  sim.above(#physics.vehicles(), 1)
end, { settings = { joyriders = 200 } })

byway.test("the same crash gives the same hash, and another throw a different one", function(sim)
  local function hash_after(speed)
    sim.reset()
    local start = straight(sim)
    start(115, "semi", 0)
    local car = start(80, "car", 0)
    physics.place("barrel", 90, -1.6)
    physics.take(car)
    physics.set_velocity(car, speed, 0)
    until_crash(sim, 5)
    sim.run(10)
    return sim.hash()
  end
  sim.equal(hash_after(30), hash_after(30))
  assert(hash_after(30) ~= hash_after(30.001))
end)

byway.test("after a spell of mayhem, the town is cleared up and its traffic flows again", function(sim)
  sim.open("crossroads")
  sim.run(5)
  mayhem.run(sim, 45)
  local before = traffic.totals()
  sim.above(before.collisions, 0)
  sim.run(90)
  sim.equal(traffic.totals().collisions, before.collisions)
  sim.above(traffic.totals().arrived, before.arrived + 15)
end)

byway.test("a vehicle that rejoins its lane is not knocked off again by one that it leans on", function(sim)
  local first, second = standing_pair(sim)
  sim.run(20, function()
    physics.control(second, { throttle = second.speed < 0.3 and 0.2 or 0 })
    return first.x - second.x < 4.52
  end)
  halt(sim, second)
  sim.equal(physics.rejoin(first), false)
  physics.finish(second)
  sim.equal(physics.rejoin(first), true)
end)

byway.test("a train of trailers with wildly unequal masses does not make Chipmunk abort", function(sim)
  local trailers = {}
  for index = 1, 31 do
    local length, mass = index % 2 == 0 and 0.5 or 6, index % 2 == 0 and 1 or 1e6
    trailers[index] = { length = length, width = 0.3, rear_overhang = 0, hitch = -1, drawbar = length, mass = mass }
  end
  define.vehicle("whip", { extends = "car", mass = 1, grip = 3, trailers = trailers })
  local start = straight(sim, nil, 2000)
  map.area({ { 1050, -50 }, { 1100, -50 }, { 1100, -8 }, { 1050, -8 } }, { surface = "building", height = 5 })
  local whip = start(1000, "whip")
  physics.take(whip)
  physics.set_velocity(whip, 98, -15)
  physics.control(whip, { throttle = 1, steer = 1, handbrake = true })
  sim.run(4)
  sim.between(whip.x, 500, 1600)
end)
