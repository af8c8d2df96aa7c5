-- Trains, trams and boats. Any overlap of two bodies fails a test by itself.
local transit = require("transit")
local watch = require("watch")

local map, traffic, ways = byway.map, byway.traffic, byway.ways

-- Roads along the x axis between those places, with a profile each.
local function row(xs, profiles)
  local roads, from = {}, map.node(xs[1], 0)
  for index, profile in ipairs(profiles) do
    local to = map.node(xs[index + 1], 0)
    roads[index], from = map.road(from, to, { profile = profile }), to
  end
  return roads
end

local function end_to_end(kind, roads, options)
  options = options or {}
  options.kind, options.stops = kind, { { road = roads[1], at = 0 }, { road = roads[#roads], at = 1 } }
  return transit.line(options)
end

local function running()
  local found = {}
  for _, id in ipairs(ways.convoys()) do
    local convoy = ways.convoy(id)
    convoy.id = id
    found[#found + 1] = convoy.state == "driving" and convoy or nil
  end
  return found
end

local function run_until_arrived(sim, count, seconds)
  sim.run_until(function()
    return traffic.totals().arrived >= count
  end, seconds, "they arrive")
end

-- A street across the x axis, with traffic both ways.
local function street_at(x, per_hour, options)
  local south, north = map.node(x, -150, { edge = true }), map.node(x, 150, { edge = true })
  local road = map.road(south, north, options)
  traffic.flow({ from = south, to = north, per_hour = per_hour, mix = { car = 8, bus = 1, bicycle = 1 } })
  traffic.flow({ from = north, to = south, per_hour = per_hour })
  return road
end

local function is_on_rails(vehicle)
  local part = vehicle.parts[1]
  local nose, tail = part.y + part.front * math.sin(part.heading), part.y - part.back * math.sin(part.heading)
  return math.min(nose, tail) < 1.4 and math.max(nose, tail) > -1.4
end

byway.test("each carriage is a chord of its curve, which it takes at the speed for that", function(sim)
  local RADIUS, BOGIES = 80, 11.8
  local options = { profile = "railway", through = { { 300, 0 } }, radius = RADIUS }
  local road = map.road(map.node(0, 0), map.node(300, 300), options)
  sim.near(road.radius, RADIUS, 0.01)
  end_to_end("train", { road }, { one_way = true })
  sim.run_until(function()
    return running()[1] and running()[1].parts[3].x > 225
  end, 120)
  local train = running()[1]
  sim.near(train.speed, math.sqrt(0.9 * RADIUS), 0.05)
  for _, part in ipairs(train.parts) do
    local x, y = part.x - (300 - RADIUS), part.y - RADIUS
    sim.near(math.sqrt(x ^ 2 + y ^ 2), RADIUS, 0.01, "the rear bogie is on the rails")
    sim.near(part.heading, math.atan(x, -y) + BOGIES / (2 * RADIUS), 0.001, "it heads for the front one")
  end
end)

byway.test("a train takes as long as steady acceleration and braking do", function(sim)
  local line = end_to_end("train", row({ 0, 2052.4 }, { "railway" }), { one_way = true })
  local stops, top = transit.describe(line).stops, 100 / 3.6
  local seconds = 20 + 2000 / top + top / (2 * 0.8) + top / (2 * 0.9)
  local from, to = transit.stop(stops[1]), transit.stop(stops[2])
  sim.near(transit.journey(from.x, from.y, to.x, to.y).ride, seconds, 1)
  local ticket = transit.wait(stops[1], stops[2])
  sim.run_until(function()
    return not transit.passenger(ticket)
  end, 200)
  sim.near(byway.time(), seconds, 2)
  sim.equal(transit.describe(line).carried, 1)
end)

byway.test("trains take turns on a single track, and pass in its loop", function(sim)
  end_to_end("train", row({ 0, 500, 800, 1300 }, { "railway", "double_track", "railway" }), { every = 30 })
  local passed, finished = 0, { east = 0, west = 0 }
  sim.run(900, function()
    local on_single = { 0, 0 }
    for _, train in ipairs(running()) do
      local section, way = train.x < 500 and 1 or train.x > 800 and 2, math.cos(train.parts[1].heading)
      if section then
        on_single[section] = on_single[section] + 1
        assert(on_single[section] == 1, "two trains are on one single track")
      elseif math.abs(train.x - 650) < 50 then
        passed = passed + 1
        sim.near(train.y, way > 0 and -2 or 2, 0.01, "it keeps right")
      end
      if train.stops_left == 1 and train.at_stop then
        finished[way > 0 and "east" or "west"] = finished[way > 0 and "east" or "west"] + 1
      end
    end
  end)
  sim.above(passed, 0)
  sim.above(traffic.totals().arrived, 7)
  sim.near(finished.east, finished.west, "30%")
end)

byway.test("trams follow each other on a double track, and cross another line", function(sim)
  end_to_end("tram", row({ -200, 200 }, { "tramway" }), { every = 20 })
  end_to_end("tram", { map.road(map.node(0, -200), map.node(0, 200), { profile = "tramway" }) }, { every = 45 })
  sim.run(300)
  sim.above(traffic.totals().arrived, 30)
  sim.equal(traffic.totals().removed, 0)
end)

byway.test("a level crossing closes for each train, and nobody stands on the rails", function(sim)
  end_to_end("train", row({ -700, 700 }, { "double_track" }), { every = 100 })
  local road = street_at(0, 700)
  -- It makes a queue back over the rails.
  traffic.spawn({ from = road.from, to = road.to, via = { { road = road, at = 0.6, stop = 100 } } })
  local waited, slowest = false, math.huge
  sim.run(300, function()
    for _, vehicle in ipairs(traffic.vehicles()) do
      assert(vehicle.speed > 0 or not is_on_rails(vehicle), "a vehicle stands on the rails")
      waited = waited or vehicle.reason == "barrier"
    end
    for _, train in ipairs(running()) do
      slowest = math.abs(train.x) < 20 and math.min(slowest, train.speed) or slowest
    end
  end)
  sim.equal(waited, true)
  sim.above(slowest, 20, "no train has to slow much")
  sim.above(traffic.totals().arrived, 50)
end)

byway.test("a train waits before a crossing that its rule leaves open", function(sim)
  local rule = require("rules.level_crossing")
  local stock = rule.aspect
  function rule.aspect(crossing)
    return byway.time() < 100 and "open" or stock(crossing)
  end
  end_to_end("train", row({ -300, 300 }, { "railway" }), { one_way = true })
  street_at(0, 600)
  sim.run(99)
  local nose = running()[1].x + running()[1].parts[1].front
  sim.between(nose, -15, -5.2)
  sim.run_until(function()
    return running()[1].x > 0
  end, 60)
  sim.equal({ ways.set(1, "open"), ways.crossings()[1].aspect }, { false, "closed" })
end)

byway.test("a tram runs along a street among its traffic", function(sim)
  local west, east = map.node(-300, 0, { edge = true }), map.node(300, 0, { edge = true })
  map.road(west, east)
  traffic.flow({ from = west, to = east, per_hour = 500 })
  traffic.flow({ from = east, to = west, per_hour = 500 })
  local rails = map.road(map.node(-250, -1.7), map.node(250, -1.7), { profile = "railway", speed = 11 })
  local line = end_to_end("tram", { rails }, { every = 90, one_way = true })
  local stops, followed = transit.describe(line).stops, false
  transit.wait(stops[1], stops[2])
  sim.run(300, function()
    local tram = running()[1]
    for _, car in ipairs(tram and traffic.vehicles() or {}) do
      followed = followed or (car.y < 0 and car.x > -150 and car.x < tram.x)
    end
  end)
  sim.equal({ followed, transit.describe(line).carried, traffic.totals().removed }, { true, 1, 0 })
  sim.above(traffic.totals().arrived, 55)
end)

byway.test("boats keep right, pass under a bridge, and take turns at the narrows", function(sim)
  end_to_end("boat", row({ -120, -20, 20, 120 }, { "canal", "narrows", "canal" }), { every = 60 })
  street_at(0, 300, { level = 1 })
  local held = false
  sim.run(500, function()
    local within = 0
    for _, boat in ipairs(running()) do
      within, held = within + (math.abs(boat.x) < 20 and 1 or 0), held or boat.held > 5
      sim.below(math.abs(boat.y) + 1.2, math.abs(boat.x) < 20 and 2 or 4, "it is between the banks")
    end
    assert(within <= 1 and not ways.crossings()[1])
  end)
  sim.equal(held, true)
  sim.above(traffic.totals().arrived - 60, 0)
  sim.below(traffic.totals().longest_wait, 100)
end)

byway.test("a train stops short of track that is taken up, and runs again after an undo", function(sim)
  local roads = row({ 0, 600, 900, 1200 }, { "railway", "railway", "railway" })
  local line = end_to_end("train", roads, { every = 200, one_way = true })
  local stops = transit.describe(line).stops
  local ticket = transit.wait(stops[1], stops[2])
  sim.run(30)
  map.split(roads[1], 0.7)
  map.remove(roads[2])
  sim.run_until(function()
    assert(not running()[1] or running()[1].x < 600)
    return not transit.passenger(ticket)
  end, 90)
  sim.equal(traffic.totals().diverted, 1)
  map.undo()
  run_until_arrived(sim, 1, 300)
end)

byway.test("a street that is drawn across a working railway gets a crossing", function(sim)
  end_to_end("train", row({ -400, 400 }, { "railway" }), { every = 90 })
  sim.run(48)
  street_at(0, 800)
  sim.run(200)
  sim.equal(#ways.crossings(), 2)
  sim.above(traffic.totals().arrived, 40)
end)

byway.test("a world saved with its barriers down goes on the same", function(sim)
  sim.open("level_crossing")
  sim.run_until(function()
    return ways.crossings()[1].aspect == "closed"
  end, 120)
  local save = watch.resumes_exactly(sim, 120)
  sim.load(save, true)
  sim.run(120)
  sim.equal(traffic.totals().removed, 0)
end)

byway.test("railways that share no node join where the end of one lies on another", function(sim)
  map.road(map.node(0, 0), map.node(600, 0), { profile = "railway" })
  local branch = map.road(map.node(300, 0), map.node(600, 150), { profile = "railway", via = { 450, 0 } })
  transit.line({ kind = "tram", stops = { { x = 50, y = 0 }, { road = branch, at = 0.9 } } })
  sim.always(function()
    local tram = running()[1]
    return not tram or (tram.x < 300 and math.abs(tram.y) or branch:distance_to(tram.x, tram.y)) < 0.05
  end, "it keeps to the rails")
  run_until_arrived(sim, 2, 150)
  sim.fails(function()
    transit.line({ kind = "tram", stops = { { x = 550, y = 0 }, { road = branch, at = 0.9 } } })
  end, "no way")
end)

byway.test("walkers on a path wait for trains, and are never touched", function(sim)
  end_to_end("train", row({ -400, 400 }, { "double_track" }), { every = 60 })
  map.road(map.node(0, -20), map.node(0, 20), { profile = "footpath" })
  local started = 0
  sim.run(150, function()
    if byway.time() > started then
      started = started + 1
      byway.walking.start({ from = { 0, -19 }, to = { 0, 19 } })
    end
    for _, train in ipairs(running()) do
      local ahead = -train.x * math.cos(train.parts[1].heading)
      local is_across = ahead < 14.4 and ahead > -38
      assert(not (is_across and byway.walking.near(0, train.y, 1.6)[1]), "somebody is under a train")
    end
  end)
  sim.above(byway.walking.totals().arrived, 90)
  sim.above(traffic.totals().arrived, 1)
end)

byway.test("a train turns no sharp corner, and a car takes no railway", function(sim)
  local corner = map.node(300, 0)
  local roads = {
    map.road(map.node(0, 0), corner, { profile = "railway" }),
    map.road(corner, map.node(300, 300), { profile = "railway" }),
  }
  sim.fails(function()
    end_to_end("train", roads)
  end, "no way that a train can take leads to stop 2")
  sim.fails(function()
    ways.plan("car", { { 0, 0 }, { 100, 0 } })
  end, "runs_on")
end)
