-- Editing the map under traffic.
local editing = require("editing")
local layouts = require("study.layouts")
local watch = require("watch")

local map, traffic = byway.map, byway.traffic

-- A straight road with a standing or moving queue all along it, and those in the queue.
local function full_road(sim, options)
  local road, west, east = watch.straight(300, options)
  traffic.flow({ from = west, to = east, per_hour = 1700, even = true })
  sim.run(30)
  editing.forbid_jumps(sim)
  local vehicles = traffic.vehicles()
  sim.above(#vehicles, 9)
  return road, vehicles, west, east
end

local function all_arrive_near(sim, vehicles, x, y)
  local last = {}
  local function all_gone()
    local driving = 0
    for _, vehicle in ipairs(vehicles) do
      if vehicle.x then
        driving, last[vehicle] = driving + 1, { vehicle.x, vehicle.y }
      end
    end
    return driving == 0
  end
  all_gone()
  sim.run_until(all_gone, 200)
  for _, vehicle in ipairs(vehicles) do
    sim.equal(vehicle.state, "arrived")
    sim.below(math.abs(last[vehicle][1] - x) + math.abs(last[vehicle][2] - y), 8, "the distance from its goal")
  end
end

for _, instant in ipairs({ false, true }) do
  local mode = instant and ", at once" or ", with road works"

  byway.test("situation 10: a road full of vehicles is split by a new junction" .. mode, function(sim)
    local road, vehicles = full_road(sim)
    map.instant(instant)
    local node = map.split(road, 0.5)
    local north = map.node(150, 100, { edge = true })
    map.road(node, north)
    map.junction(node, "signals")
    local newcomer = traffic.spawn({ from = north, to = map.nearest_node(0, 0) })
    all_arrive_near(sim, vehicles, 300, 0)
    sim.run_until(function()
      return newcomer.arrived
    end, 120)
    sim.equal(traffic.totals().diverted + traffic.totals().removed, 0)
  end)

  byway.test("those on a road that is bent away finish on the old one" .. mode, function(sim)
    local road, vehicles = full_road(sim)
    map.instant(instant)
    map.change(road, { via = { 150, 80 } })
    all_arrive_near(sim, vehicles, 300, 0)
    sim.run(20)
    sim.above(road.lanes[1].count, 4, "the vehicles on the new lane")
  end)
end

byway.test("an edited road admits nobody until the last has left it, and then reopens", function(sim)
  local road, vehicles = full_road(sim)
  map.change(road, { profile = "avenue" })
  local spawned = traffic.totals().spawned
  sim.run_until(function()
    assert(road.construction and traffic.totals().spawned == spawned)
    return traffic.totals().on_road == 0
  end, 60)
  sim.equal(vehicles[#vehicles].state, "arrived")
  sim.run(0.5)
  assert(not road.construction and traffic.totals().spawned > spawned)
end)

byway.test("in instant mode newcomers follow straight behind", function(sim)
  local road, west, east = watch.straight(300)
  local start = map.node(-200, 0, { edge = true })
  map.road(start, west)
  traffic.flow({ from = start, to = east, per_hour = 1200, even = true })
  sim.run(60)
  editing.forbid_jumps(sim)
  map.instant(true)
  map.change(road, { profile = "side_street", speed = road.speed })
  assert(not road.construction)
  sim.run(12)
  sim.above(road.lanes[1].count, 1.5, "the vehicles on the new lane")
end)

byway.test("a new speed limit needs no road works, and binds those on the road", function(sim)
  local road, vehicles = full_road(sim)
  map.change(road, { speed = 5 })
  assert(not road.construction)
  sim.run(8)
  sim.below(vehicles[#vehicles].speed, 6.5)
  assert(vehicles[#vehicles].lane.road == road)
end)

byway.test("routes go round a road that is removed, and come back when that is undone", function(sim)
  local nodes = editing.grid(2, 150)
  local car = traffic.spawn({ from = nodes[0][0], to = nodes[0][2] })
  sim.run(2)
  editing.forbid_jumps(sim)
  local road = map.nearest_road(225, 0)
  map.remove(road)
  assert(not road.exists)
  all_arrive_near(sim, { car }, 300, 5)
  sim.above(car.distance, 550)
  map.undo()
  assert(road.exists)
  sim.run(3)
  local second = traffic.spawn({ from = nodes[0][0], to = nodes[0][2] })
  watch.drain(sim, 60)
  sim.below(second.distance, 300)
end)

byway.test("one whose goal is cut off for a while still gets there", function(sim)
  local road, west, east = watch.straight(900)
  local _, _, rest = map.split(road, 0.5)
  local _, middle = map.split(rest, 0.5)
  local car = traffic.spawn({ from = west, to = east })
  sim.run(2)
  map.remove(middle)
  sim.run(5)
  map.undo()
  all_arrive_near(sim, { car }, 900, 0)
end)

byway.test("a queue at signals drives on through the roundabout that replaces them", function(sim)
  local cross = layouts.cross({ rule = "signals" })
  layouts.feed(cross, { west = 500, east = 500, north = 400, south = 400 }, 0.2)
  sim.run(90)
  editing.forbid_jumps(sim)
  map.junction(cross.centre, "roundabout")
  local on_ring = {}
  sim.run_until(function()
    for _, vehicle in ipairs(traffic.vehicles()) do
      on_ring[vehicle] = vehicle.turn and vehicle.turn.length > 40 or on_ring[vehicle]
    end
    local count = 0
    for _, was in pairs(on_ring) do
      count = count + (was and 1 or 0)
    end
    return count >= 10
  end, 60)
  map.undo()
  sim.run(20)
  traffic.clear()
  watch.drain(sim, 200)
end)

byway.test("laps go on round a ring that is split and moved", function(sim)
  local nodes = editing.grid(1, 100)
  local road = map.nearest_road(50, 0)
  local car = traffic.spawn({
    from = { road = road, at = 0.5, direction = "forward" },
    to = { road = road, at = 0.4, direction = "forward" },
    laps = 3,
  })
  sim.run(20)
  editing.forbid_jumps(sim)
  map.split(map.nearest_road(50, 100), 0.5)
  map.move(nodes[0][1], 110, -10)
  watch.drain(sim, 300)
  sim.near(car.distance, 3 * 400, "8%")
end)

byway.test("situation 11: a lane added to signals with a hand-made plan gets a green", function(sim)
  local cross = layouts.cross({})
  local roads = cross.roads
  map.junction(cross.centre, "signals", {
    plan = "fixed",
    phases = { { from = { roads.east, roads.west }, green = 15 }, { from = { roads.north, roads.south }, green = 15 } },
  })
  watch.stream(cross, "west", "east", 900)
  sim.run(40)
  map.change(roads.west, { profile = "avenue" })
  local _, first, second = map.split(roads.west, 0.5)
  local approach = (first.from == cross.centre or first.to == cross.centre) and first or second
  local green, lanes = {}, 0
  sim.run_until(function()
    for _, turn in ipairs(cross.centre.junction.turns) do
      if turn.from.road == approach and turn.aspect == "open" and not green[turn.entry] then
        green[turn.entry], lanes = true, lanes + 1
      end
    end
    return lanes == 2
  end, 45)
  sim.equal(cross.centre.junction.state.faults, {})
  sim.run(60)
  traffic.clear()
  watch.drain(sim, 200)
end)

byway.test("the pieces of a split road keep its bans, its flows and its detector", function(sim)
  local cross = layouts.cross({})
  map.ban({ cross.roads.west, cross.roads.north })
  local outward = cross.roads.east.from == cross.centre and "forward" or "backward"
  local detector = byway.stats.detector({ road = cross.roads.east, direction = outward, before_end = 20 })
  traffic.flow({ from = { road = cross.roads.west, at = 0.3 }, to = cross.ends.east, per_hour = 600, even = true })
  sim.run(1)
  for _, name in ipairs(watch.POINTS) do
    map.split(cross.roads[name], 0.5)
  end
  for _, turn in ipairs(cross.centre.junction.turns) do
    assert(not (math.cos(turn.from.heading) < -0.9 and turn.direction == "left"), "the ban is lost")
  end
  sim.run(120)
  sim.above(traffic.totals().arrived, 10)
  sim.near(detector.count, traffic.totals().arrived, 1.5)
end)

byway.test("an edit that fails changes nothing, and one that holds is undone as a whole", function(sim)
  local road, west = watch.straight(200)
  local before = map.fingerprint()
  sim.fails(function()
    map.edit("Half an edit", function()
      map.split(road, 0.5)
      map.road(west, west)
    end)
  end, "cannot begin and end in the same place")
  sim.equal({ map.fingerprint(), map.history().done, #map.log() }, { before, 0, 0 })
  local side = map.edit("A side road", function()
    return map.road((map.split(road, 0.5)), map.node(100, 80))
  end)
  local after = map.fingerprint()
  assert(after ~= before)
  sim.equal({ map.undo(), map.fingerprint(), side.exists, map.undo() }, { "A side road", before, false })
  sim.equal({ map.redo(), map.fingerprint(), side.length, map.redo() }, { "A side road", after, 80 })
  sim.fails(function()
    map.edit("Nested", map.undo)
  end, "undo cannot be part of an edit")
end)

byway.test("a log of edits makes the same map again, whatever the traffic", function(sim)
  editing.grid(2, 110)
  traffic.keep(15)
  sim.run(1)
  for _ = 1, 40 do
    editing.at_random()
    sim.run(0.3)
  end
  local log, fingerprint, derived = map.log(), map.fingerprint(), editing.derived()
  sim.reset(99)
  editing.grid(2, 110)
  for _, edit in ipairs(log) do
    map.apply(edit)
  end
  sim.equal(map.fingerprint(), fingerprint)
  sim.equal(editing.derived(), derived)
  sim.fails(function()
    map.apply({ name = "Stray", calls = { { "remove", { thing = 9999 } } } })
  end, "this edit is for another map")
  sim.fails(function()
    map.apply({ name = "Stray", calls = { { "import", "x.osm" } } })
  end, "the name of a function that edits the map")
end, { seeds = 3 })
