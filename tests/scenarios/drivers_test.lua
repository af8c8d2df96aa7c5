local watch = require("watch")

local define, map, traffic = byway.define, byway.map, byway.traffic

local idm = byway.definition("driver", "idm").accelerate

-- Treiber and Kesting's parameters for city traffic.
local function city_driver(speed)
  return { speed = speed, desired_speed = 15, accel = 1, brake = 1.5, headway = 1, min_gap = 2 }
end

byway.test("IDM brakes for a standing leader as its formula says", function(sim)
  sim.near(idm(city_driver(10), 50, 0), -0.3137, 1e-3)
end)

byway.test("Gipps aims at the safe speed", function(sim)
  local me = city_driver(10)
  sim.near(me.speed + me.headway * byway.definition("driver", "gipps").accelerate(me, 20, 5), 7.514, 1e-3)
end)

byway.test("Krauss takes the safe speed in one step", function(sim)
  local me = { speed = 10, desired_speed = 15, accel = 2.6, brake = 4.5, headway = 1, min_gap = 2, dawdle = 0 }
  sim.near(me.speed + 0.1 * byway.definition("driver", "krauss").accelerate(me, 20, 5), 9.896, 1e-3)
end)

-- MOBIL's score for leaving a 5 m/s leader 20 m ahead, to get in front of a follower so far back.
local function mobil_score(follower_gap)
  local free, squeezed = idm(city_driver(10), 1e9, 10), idm(city_driver(10), follower_gap, 10)
  local me = { politeness = 0.2, threshold = 0.2, safe_brake = 4, kerb_bias = 0, reserved_bias = 0 }
  return byway.definition("lane_choice", "mobil").change(me, {
    own_acceleration = free,
    own_gain = free - idm(city_driver(10), 20, 5),
    new_follower_acceleration = squeezed,
    new_follower_gain = squeezed - free,
    old_follower_gain = 0,
    reserved = 0,
    route_gain = 0,
    distance_left = 500,
  })
end

byway.test("MOBIL weighs its own gain against the follower's loss", function(sim)
  sim.near(mobil_score(15), 2.498 - 0.2, 1e-3)
end)

byway.test("MOBIL refuses a change that would make the follower brake at over 4 m/s²", function()
  assert(mobil_score(5.47) <= 0 and mobil_score(5.48) > 0)
end)

-- The gap at which a car settles behind one that keeps to 10 m/s.
local function settled_gap(sim, driver)
  watch.clones()
  define.driver("steady", {
    accelerate = function(me)
      return 10 - me.speed
    end,
  })
  define.vehicle("pacer", { extends = "car", driver = "steady" })
  define.vehicle("follower", { extends = "car", driver = driver, params = { dawdle = 0 } })
  local _, from, to = watch.straight(2000)
  local pacer = traffic.spawn({ kind = "pacer", from = from, to = to })
  local follower = traffic.spawn({ kind = "follower", from = from, to = to, start = 5 })
  sim.run(150)
  return pacer.x - follower.x - 4.5
end

byway.test("an IDM driver settles at the equilibrium gap", function(sim)
  sim.near(settled_gap(sim, "idm"), 14.033, 0.05)
end)

for _, driver in ipairs({ "gipps", "krauss" }) do
  byway.test(("a %s driver settles one headway beyond its least gap"):format(driver), function(sim)
    sim.near(settled_gap(sim, driver), 2 + 10 * 1.0, 0.05)
  end)

  byway.test(("%s drivers get through a busy crossroads"):format(driver), function(sim)
    local layouts = require("study.layouts")
    define.default("driver", driver)
    layouts.feed(layouts.cross({ rule = "signals", length = 150 }), { east = 500, west = 500, north = 300 }, 0.2, 200)
    sim.run(200)
    watch.drain(sim, 120)
  end)
end

byway.test("drivers differ, about the stock values", function(sim)
  local _, from, to = watch.straight(3000)
  traffic.flow({ from = from, to = to, per_hour = 1200, even = true })
  sim.run(200)
  local cars, mean, least = traffic.vehicles(), 0, math.huge
  for _, car in ipairs(cars) do
    mean, least = mean + car.driver.headway / #cars, math.min(least, car.driver.headway)
  end
  sim.near(mean, 1.0, 0.03, "the mean headway")
  assert(least < 0.93)
end)

byway.test("a car takes a bend at the speed that gives 2.5 m/s² sideways", function(sim)
  watch.clones()
  local radius, corners = 25, {}
  for degrees = -90, 90, 5 do
    table.insert(corners, { radius * math.cos(math.rad(degrees)), radius * math.sin(math.rad(degrees)) })
  end
  local from, to = map.node(-150, -radius, { edge = true }), map.node(-150, radius, { edge = true })
  map.road(from, to, { through = corners, profile = "one_way" })
  local car = traffic.spawn({ from = from, to = to })
  sim.near(watch.slowest(sim, car, 60), math.sqrt(2.5 * radius), 0.2)
  sim.near(car.delay, 0, 0.5, "the delay, of which a bend is no part,")
end)

-- Three cars of the kind, a little after the last has started.
local function three_cars(sim, kind)
  local _, from, to = watch.straight(2000)
  local cars = {}
  for index = 1, 3 do
    cars[index] = traffic.spawn({ kind = kind, from = from, to = to, start = 5 * index })
  end
  sim.run(20)
  return cars
end

byway.test("drivers of one kind keep their own params, each of its own type", function(sim)
  define.vehicle("cab", { extends = "car", params = { seats = 4, fare = 2.0, firm = "Star", is_free = false } })
  local cars = three_cars(sim, "cab")
  local first, second = cars[1].driver, cars[2].driver
  assert(first.headway ~= second.headway)
  sim.equal({ math.type(first.seats), math.type(first.fare) }, { "integer", "float" })
  sim.equal({ second.seats, second.fare, second.firm, second.is_free }, { 4, 2, "Star", false })
  cars[2]:tune({ seats = 6 })
  sim.equal({ cars[1].driver.seats, cars[2].driver.seats, cars[3].driver.seats }, { 4, 6, 4 })
  sim.equal({ cars[1].driver.headway, cars[2].driver.headway }, { first.headway, second.headway })
end)

byway.test("a `me` that `vary` has kept stays its driver's", function(sim)
  local kept = {}
  define.driver("noted", {
    extends = "idm",
    vary = function(me)
      table.insert(kept, me)
    end,
  })
  define.vehicle("cab", { extends = "car", driver = "noted" })
  local cars = three_cars(sim, "cab")
  kept[#kept].mood = "cross"
  sim.equal(cars[3].driver.mood, "cross")
  sim.equal(cars[1].driver.mood, nil)
end)

byway.test("a definition that is new leaves the drivers on the road alone", function(sim)
  local hirings = 0
  byway.define.driver("test:counted", {
    extends = "idm",
    vary = function()
      hirings = hirings + 1
    end,
  })
  byway.define.vehicle("test:counted", { extends = "car", driver = "test:counted" })
  local west, east = byway.map.node(0, 0), byway.map.node(300, 0)
  byway.map.road(west, east)
  byway.traffic.spawn({ kind = "test:counted", from = west, to = east })
  sim.run(1)
  byway.define.vehicle("test:other", { extends = "car" })
  byway.define.driver("test:other", { extends = "idm" })
  sim.equal(hirings, 1)
  byway.define.driver("test:counted", { extends = "test:counted" })
  sim.equal(hirings, 2)
end)
