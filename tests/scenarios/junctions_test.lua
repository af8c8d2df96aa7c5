local layouts = require("study.layouts")
local watch = require("watch")

local define, map, traffic = byway.define, byway.map, byway.traffic
local send = watch.send

local function small_cross(rule, signs)
  watch.clones()
  return layouts.cross({ rule = rule, signs = signs, length = 120 })
end

byway.test("the side road gives way to the main road", function(sim)
  local cross = small_cross("priority")
  watch.goes_first(sim, send(cross, "west", "east", 2), send(cross, "south", "north"))
end)

byway.test("signs decide which road is the main one", function(sim)
  local cross = small_cross("priority", { east = "give_way", west = "give_way" })
  watch.goes_first(sim, send(cross, "south", "north", 2), send(cross, "west", "east"))
end)

byway.test("a turn across the main road waits for oncoming traffic", function(sim)
  local cross = small_cross("priority")
  watch.goes_first(sim, send(cross, "east", "west", 2), send(cross, "west", "north"))
end)

byway.test("with nobody about, a stop sign stops a car and a give-way sign only slows it", function(sim)
  local cross = small_cross("priority", { south = "stop", north = "give_way" })
  assert(watch.slowest(sim, send(cross, "south", "north"), 60) < 0.5)
  assert(watch.slowest(sim, send(cross, "north", "south"), 60) > 2)
end)

byway.test("with no signs, whoever comes from the right goes first", function(sim)
  local cross = small_cross("give_way_right")
  local from_left, from_right = send(cross, "west", "east"), send(cross, "south", "north", 1)
  watch.drain(sim, 60)
  assert(from_right.finished < from_left.finished)
end)

byway.test("at an all-way stop everybody stops, and they go in the order in which they came", function(sim)
  local cross = small_cross("all_way_stop")
  local cars = { send(cross, "west", "east"), send(cross, "south", "north", 1), send(cross, "east", "west", 2) }
  assert(watch.slowest(sim, cars[3], 60) < 0.5)
  assert(cars[1].finished < cars[2].finished and cars[2].finished < cars[3].finished)
end)

byway.test("two queues merge like a zip", function(sim)
  local join, exit = map.node(0, 0), map.node(150, 0, { edge = true })
  local road = map.road(join, exit, { profile = "one_way" })
  map.junction(join, "zip")
  local starts = { car = map.node(-150, 40, { edge = true }), twin = map.node(-150, -40, { edge = true }) }
  define.vehicle("twin", { extends = "car" })
  map.road(starts.car, join, { profile = "one_way" })
  map.road(starts.twin, join, { profile = "one_way" })
  traffic.flow({ kind = "car", from = starts.car, to = exit, per_hour = 1500, even = true })
  traffic.flow({ kind = "twin", from = starts.twin, to = exit, per_hour = 1500, even = true })
  local detector = byway.stats.detector({ road = road, before_end = 50 })
  sim.run(240)
  local passages = detector.passages
  assert(#passages > 1500 * 220 / 3600, "the merge carries under 1,500 an hour")
  for index = 20, #passages do
    assert(passages[index].kind ~= passages[index - 1].kind, "two from one side went together")
  end
end)

for _, rule in ipairs({ "roundabout", "mini_roundabout" }) do
  byway.test(("those who enter a %s give way to those who come round"):format(rule), function(sim)
    local cross = small_cross(rule)
    local round, entering = send(cross, "west", "east"), send(cross, "south", "north", rule == "roundabout" and 3 or 0)
    watch.drain(sim, 60)
    assert(round.time_standing == 0 and entering.delay > round.delay + 1)
  end)
end

byway.test("a roundabout is driven anticlockwise, round its island", function(sim)
  local car, nearest, furthest_east = send(small_cross("roundabout"), "south", "west"), math.huge, 0
  sim.run_until(function()
    nearest = math.min(nearest, car.x and math.sqrt(car.x ^ 2 + car.y ^ 2) or nearest)
    furthest_east = math.max(furthest_east, car.x or 0)
    return car.arrived
  end, 60)
  sim.near(nearest, 15, 0.1, "the nearest approach to the centre")
  sim.near(furthest_east, 15, 0.1, "the furthest east")
end)

byway.test("a second lane lets half as many again through a roundabout", function(sim)
  local function served(lanes, profile)
    sim.reset()
    local params = { lanes = lanes, radius = 22 }
    local cross = layouts.cross({ rule = "roundabout", params = params, main = profile, side = profile, length = 150 })
    layouts.feed(cross, { east = 1500, north = 1500, west = 1500, south = 1500 }, 0.25)
    sim.run(240)
    return traffic.totals().arrived
  end
  local one, two = served(1, "street"), served(2, "avenue")
  assert(two > 1.5 * one, ("%d against %d"):format(two, one))
end)

local DESIGNS = {
  { rule = "priority" },
  { rule = "give_way_right" },
  { rule = "all_way_stop" },
  { rule = "zip" },
  { rule = "mini_roundabout" },
  { rule = "roundabout" },
  { rule = "roundabout", params = { lanes = 2, radius = 22 }, main = "avenue", side = "avenue" },
  { rule = "signals" },
  { rule = "signals", main = "avenue", side = "high_street" },
}

for _, design in ipairs(DESIGNS) do
  byway.test(
    ("buses, vans and bicycles take every turn at %s on a %s"):format(design.rule, design.main or "street"),
    function(sim)
      design.length = 150
      local cross, mix = layouts.cross(design), { car = 1, van = 1, bus = 1, bicycle = 1 }
      for _, from in ipairs(watch.POINTS) do
        for _, to in ipairs(watch.POINTS) do
          if from ~= to then
            traffic.flow({ from = cross.ends[from], to = cross.ends[to], per_hour = 50, mix = mix, stop = 400 })
          end
        end
      end
      sim.run(400)
      assert(watch.drain(sim, 300).longest_wait < 120)
    end
  )
end

byway.test("a rule that lets everybody in causes no overlap", function(sim)
  define.junction("free_for_all", {
    params = { gap = 0 },
    admit = function()
      return true
    end,
  })
  define.driver("idm", {
    extends = "idm",
    accelerate = function()
      return 5
    end,
  })
  layouts.feed(small_cross("free_for_all"), { east = 900, north = 900, west = 900, south = 900 }, 0.3, 120)
  sim.run(120)
  assert(watch.drain(sim, 300).collisions == 0)
end)
