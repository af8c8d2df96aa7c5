local layouts = require("study.layouts")
local watch = require("watch")

local map, traffic = byway.map, byway.traffic
local send, stream = watch.send, watch.stream

local function signals(params, main)
  watch.clones()
  return layouts.cross({ rule = "signals", params = params, main = main, length = 150 })
end

-- The time at which a turn next shows an aspect. It is read after the step in which it is set.
local function time_of(sim, turn, aspect)
  return sim.run_until(function()
    return turn.aspect == aspect
  end, 200) - 0.1
end

byway.test("a fixed plan shows green, the ITE amber and all-red, by the clock", function(sim)
  local cross = signals({ plan = "fixed", green = 20, all_red = 2 })
  local main, side = watch.turn(cross, "west", "east"), watch.turn(cross, "south", "north")
  local amber = 1 + 50 / 3.6 / (2 * 3.05)
  sim.near(time_of(sim, main, "closing"), 20, 0.01, "the end of green")
  sim.near(time_of(sim, main, "closed"), 20 + amber, 0.1, "the end of amber")
  assert(side.aspect == "closed")
  sim.near(time_of(sim, side, "open"), 22 + amber, 0.1, "the end of all-red")
  sim.near(time_of(sim, main, "open"), 2 * (22 + amber), 0.1, "the cycle")
end)

-- Whether a car stops that is so far from the stop line at 50 km/h when amber shows.
local function stops_from(sim, distance)
  sim.reset()
  local wanted = 1
  local cross = signals({
    plan = function()
      return wanted, 0.1
    end,
  })
  local car, lane = send(cross, "west", "east"), watch.turn(cross, "west", "east").entry
  local line = lane:point(lane.length - 1.5)
  sim.run_until(function()
    return car.x and car.x + 3.6 > line - distance
  end, 20)
  wanted = 2
  sim.run(30)
  return not car.arrived
end

byway.test("at amber those who can stop at 3.05 m/s² do, and the rest go on", function(sim)
  local braking_distance = (50 / 3.6) ^ 2 / (2 * 3.05)
  assert(stops_from(sim, braking_distance + 4) and not stops_from(sim, braking_distance - 2))
end)

byway.test("nobody crosses the line on red", function(sim)
  local cross = signals({ plan = "fixed" })
  local turn, detector =
    watch.turn(cross, "west", "east"), byway.stats.detector({ road = cross.roads.west, before_end = 1.5 })
  traffic.flow({ from = cross.ends.west, to = cross.ends.east, per_hour = 700 })
  local count = 0
  sim.run(900, function()
    assert(detector.count == count or turn.aspect ~= "closed")
    count = detector.count
  end)
  assert(count > 130)
end)

byway.test("actuated signals rest on green until somebody calls", function(sim)
  local cross = signals({ plan = "actuated" })
  local car = send(cross, "south", "north", 100)
  assert(time_of(sim, watch.turn(cross, "west", "east"), "closing") > 100)
  watch.drain(sim, 40)
  assert(car.time_standing < 2)
end)

byway.test("traffic that keeps coming extends an actuated green, up to its limit", function(sim)
  local cross = signals({ plan = "actuated", max_green = 40 })
  local main = watch.turn(cross, "west", "east")
  stream(cross, "west", "east", 1900)
  stream(cross, "south", "north", 400)
  time_of(sim, main, "closed")
  local began = time_of(sim, main, "open")
  sim.near(time_of(sim, main, "closing") - began, 40, 0.6)
end)

byway.test("max-pressure gives the busier road more green, and still serves the other", function(sim)
  local cross = signals({ plan = "max_pressure" })
  local main, green = watch.turn(cross, "west", "east"), 0
  stream(cross, "west", "east", 1000, 600)
  stream(cross, "south", "north", 150, 600)
  sim.run(600, function()
    green = green + (main.aspect == "open" and 0.1 or 0)
  end)
  assert(green > 330, green)
  assert(watch.drain(sim, 100).longest_wait < 100)
end)

byway.test("a permitted turn waits for oncoming traffic, and clears when green ends", function(sim)
  local cross = signals({ plan = "fixed", green = 40, protect = "never" })
  stream(cross, "east", "west", 1500)
  local turner = send(cross, "west", "north", 15)
  watch.until_standing(sim, turner, 40)
  assert(turner.reason == "priority" and watch.turn(cross, "west", "north").aspect == "open")
  watch.slowest(sim, turner, 40)
end)

byway.test("a protected turn has a phase in which nothing comes the other way", function(sim)
  local cross = signals({ plan = "fixed", protect = "always" }, "avenue")
  local turn, oncoming = watch.turn(cross, "west", "north"), watch.turn(cross, "east", "west")
  sim.run(7, function()
    assert(turn.aspect == "open" and oncoming.aspect == "closed")
  end)
  time_of(sim, oncoming, "open")
  assert(turn.aspect == "open", "it is permitted afterwards")
end)

byway.test("turning on red is a setting, and takes a stop first", function(sim)
  local forbidden = send(signals({ plan = "fixed", green = 60 }), "south", "east")
  sim.run(55)
  assert(forbidden.reason == "signal")
  sim.reset()
  local allowed = send(signals({ plan = "fixed", green = 60, turn_on_red = true }), "south", "east")
  assert(watch.slowest(sim, allowed, 55) < 0.5)
end)

byway.test("one who turns on red gives way to those with green", function(sim)
  local cross = signals({ plan = "fixed", green = 60, turn_on_red = true })
  watch.goes_first(sim, send(cross, "west", "east", 7), send(cross, "south", "east"))
end)

byway.test("one who turns on red gives way to a protected turn", function(sim)
  local cross = signals()
  local roads = cross.roads
  local phases =
    { { from = { roads.north }, green = 60 }, { from = { roads.south } }, { from = { roads.east, roads.west } } }
  map.junction(cross.centre, "signals", { plan = "fixed", turn_on_red = true, phases = phases })
  local on_red, protected = send(cross, "south", "east"), send(cross, "north", "east", 3)
  watch.drain(sim, 60)
  assert(protected.finished < on_red.finished and protected.time_standing == 0)
end)

-- The time that a car stands in all, passing four signals 250 m apart whose greens begin so many seconds apart.
local function standing_with(sim, offset)
  sim.reset()
  watch.clones()
  local avenue = layouts.corridor(4, 250)
  for index, node in ipairs(avenue.junctions) do
    map.junction(node, "signals", { plan = "fixed", green = 20, offset = index * offset })
  end
  local car = traffic.spawn({ from = avenue.west, to = avenue.east, start = 8 })
  watch.slowest(sim, car, 300)
  return car.time_standing
end

byway.test("offsets of the travel time between signals make a green wave", function(sim)
  assert(standing_with(sim, 250 / (50 / 3.6)) == 0)
  assert(standing_with(sim, 0) > 10)
end)
