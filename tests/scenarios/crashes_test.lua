local map, traffic, physics, define = byway.map, byway.traffic, byway.physics, byway.define

local mayhem = require("mayhem")

local GRAVITY, GRIP, STEP = 9.81, 0.9, 0.1

-- A road from west to east. Gives a function that starts a vehicle so far along it, and the road.
local function straight(sim, profile, length)
  length = length or 600
  local west, east = map.node(0, 0, { edge = true }), map.node(length, 0, { edge = true })
  local road = map.road(west, east, { profile = profile })
  return function(x, kind, speed)
    local from = { road = road, at = x / length, direction = "forward" }
    local vehicle = traffic.spawn({ from = from, to = east, kind = kind, speed = speed })
    sim.run_until(function()
      return vehicle.started
    end, 30)
    return vehicle
  end,
    west,
    east
end

local function halt(sim, vehicle)
  physics.take(vehicle)
  physics.control(vehicle, { brake = 1 })
  sim.run_until(function()
    return vehicle.speed == 0
  end, 10)
end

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

byway.test("sooner or later a joyrider crashes in the crash world", function(sim)
  sim.open("crash")
  until_crash(sim, 1500)
  sim.above(#physics.vehicles(), 1)
end, { settings = { joyriders = 200 } })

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
  local function refused(text, action, ...)
    local arguments = table.pack(...)
    sim.fails(function()
      action(table.unpack(arguments, 1, arguments.n))
    end, text)
  end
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
  assert(select(2, sim.errors()):find("crashes_test.lua:%d+: 'throttle'"))
end)
