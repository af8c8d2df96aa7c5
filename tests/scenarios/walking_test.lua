-- People on foot: their ways, their crowds, and how they and the traffic take turns.
local bodies = require("bodies")
local watch = require("watch")

local map, traffic, walking = byway.map, byway.traffic, byway.walking

local EDGE = { edge = true }
local SPEED = 1.34
local PAVEMENT = 4.2 -- m from the middle of a stock street to the middle of its pavement

local arrivals = {}
byway.on("walker_arrived", function(walk)
  arrivals[walk.id] = arrivals[walk.id] and error("it arrived twice") or walk
end)

byway.on("start", function()
  arrivals = {}
end)

local function walk(from, to, options)
  options = options or {}
  options.from, options.to, options.speed = from, to, options.speed or SPEED
  local id = assert(walking.start(options))
  arrivals[id] = nil
  return id
end

local function arrival_of(sim, id, seconds)
  sim.run_until(function()
    return arrivals[id]
  end, seconds, "the walker's arrival")
  return arrivals[id]
end

local function path(points, options)
  options = options or {}
  options.profile = options.profile or "footpath"
  return map.road(map.node(table.unpack(points[1])), map.node(table.unpack(points[2])), options)
end

-- From a walker's middle to the nearest body of a vehicle.
local function gap_to(vehicle, walker)
  local point = { x = walker.x, y = walker.y, heading = 0, front = 0, back = 0, width = 0 }
  return bodies.gap(vehicle, { parts = { point } })
end

-- A walker is 0.3 m deep.
local function forbid_touching(sim)
  sim.always(function()
    for _, vehicle in ipairs(traffic.vehicles()) do
      for _, id in ipairs(vehicle.x and walking.near(vehicle.x, vehicle.y, 15) or {}) do
        if gap_to(vehicle, walking.get(id)) < 0.15 then
          return false, ("%s %d and walker %d"):format(vehicle.kind, vehicle.id, id)
        end
      end
    end
    return true
  end, "no vehicle touches a walker")
end

-- A street from x = -80 to 80, with a joint in the middle at which it can be crossed.
local function street(has_zebra)
  local west, centre, east = map.node(-80, 0, EDGE), map.node(0, 0), map.node(80, 0, EDGE)
  map.road(west, centre, { to_crossing = has_zebra })
  map.road(centre, east)
  return west, east
end

local function crossroads(rule)
  local centre, ends = map.node(0, 0), {}
  for index, place in ipairs({ { -80, 0 }, { 80, 0 }, { 0, -80 }, { 0, 80 } }) do
    ends[index] = map.node(place[1], place[2], EDGE)
    map.road(ends[index], centre)
  end
  map.junction(centre, rule)
  return centre, ends
end

byway.test("a walk from door to door goes by the pavement, and takes its length over its speed", function(sim)
  street()
  local from, to = { -70, 10 }, { -10, 10 }
  local length = 60 + 2 * (10 - PAVEMENT)
  local seconds, metres = walking.time(from, to)
  sim.near(metres, length, 0.1)
  sim.near(seconds, length / SPEED, 0.1)
  local id = walk(from, to, { tag = { errand = "bread" } })
  sim.run(25)
  sim.between(walking.get(id).y, 3.4, 5, "it is on the pavement")
  local ended = arrival_of(sim, id, 40)
  sim.near(ended.seconds, length / SPEED, "5%")
  sim.equal({ ended.tag, ended.stranded, walking.count() }, { { errand = "bread" }, false, 0 })
end)

byway.test("one person can stay, be sent on, leave, and come back with the same id", function(sim)
  street()
  local id = walk({ -60, PAVEMENT }, { -50, PAVEMENT }, { stay = true, tag = "mine" })
  arrival_of(sim, id, 10)
  sim.run(5)
  sim.equal({ walking.get(id).state, walking.get(id).speed }, { "staying", 0 })
  sim.fails(function()
    walking.start({ from = { 0, 9 }, id = id })
  end, "is out already")
  arrivals[id] = nil
  assert(walking.send(id, { -45, PAVEMENT }))
  sim.equal(arrival_of(sim, id, 10).tag, "mine")
  sim.equal(walk({ 20, 9 }, { 30, 9 }, { id = id }), id)
  assert(walking.leave(id) and not walking.leave(id) and not walking.get(id))
  sim.fails(function()
    walking.start({ from = { 0, 9 }, id = 999 })
  end, "'id' must be one that")
  sim.fails(function()
    walking.start({ from = { 0, 9, 0.5 } })
  end, "the level of 'from'")
end)

byway.test("those who wait at one place do not stand on each other", function(sim)
  street()
  for index = 1, 12 do
    walk({ -70 + index, PAVEMENT }, { -40, PAVEMENT }, { stay = true })
  end
  sim.run(45)
  for _, id in ipairs(walking.list()) do
    local walker = walking.get(id)
    sim.equal(walker.state, "staying")
    sim.equal(walking.near(walker.x, walker.y, 0.35), { id })
  end
end)

byway.test("a footbridge joins two streets that nothing joined, and passes over a motorway", function(sim)
  map.road(map.node(-80, 30, EDGE), map.node(80, 30, EDGE))
  map.road(map.node(-80, -30, EDGE), map.node(80, -30, EDGE))
  local west, east = map.node(-150, 0, EDGE), map.node(150, 0, EDGE)
  map.road(west, east, { profile = "motorway" })
  local from, to = { -20, 26 }, { -20, -26 }
  sim.equal({ walking.time(from, to), walking.start({ from = from, to = to }) }, { nil, nil, "no footway leads there" })
  path({ { 0, 25 }, { 0, -25 } }, { level = 1 })
  sim.near(select(2, walking.time(from, to)), 20 + 52 + 20, 1)
  traffic.flow({ from = west, to = east, per_hour = 2000 })
  local id = walk(from, to)
  sim.always(function()
    local walker = walking.get(id)
    return not walker or math.abs(walker.y) > 20 or walker.level == 1 and walker.state == "walking"
  end, "it is on the bridge, and waits for nobody")
  sim.near(arrival_of(sim, id, 80).seconds, 92 / SPEED, "5%")
end)

byway.test("paths that cross without a node are joined, on one level only", function(sim)
  path({ { -50, 0 }, { 50, 0 } })
  path({ { 0, -50 }, { 0, 50 } })
  path({ { 30, -80 }, { 30, 80 } }, { level = 1 })
  sim.near(select(2, walking.time({ -40, 0 }, { 0, 40 })), 80, 0.1)
  sim.equal(walking.time({ -40, 0 }, { 30, 70, 1 }), nil)
end)

byway.test("an imported footway leads to an imported zebra, and a cycleway is walked too", function(sim)
  map.import("data/footways.osm", { centre = 1 })
  local zebras = 0
  for _, road in ipairs(map.roads()) do
    zebras = zebras + (road.from_crossing and 1 or 0) + (road.to_crossing and 1 or 0)
  end
  sim.equal(zebras, 1)
  sim.near(select(2, walking.time({ 10.3, 100 }, { 78.6, -111.3 })), 100 + 111.3 + 68.3, 3)
end)

byway.test("a road with no pavement is walked beside, clear of its traffic", function(sim)
  local lanes = { { use = "motor", direction = "backward" }, { use = "motor", direction = "forward" } }
  local _, west, east = watch.straight(150, { profile = { lanes = lanes } })
  traffic.flow({ from = west, to = east, per_hour = 900, mix = { car = 3, bus = 1 } })
  local id = walk({ 30, -4 }, { 70, -4 })
  forbid_touching(sim)
  sim.near(arrival_of(sim, id, 40).seconds, 40 / SPEED, "5%")
end)

byway.test("at a zebra a car gives way, says why, and brakes no harder than for amber", function(sim)
  local west, east = street(true)
  local car = traffic.spawn({ from = west, to = east })
  local id = walk({ 0, 6 }, { 0, -6 }, { speed = 0.8 })
  forbid_touching(sim)
  local speed
  sim.run_until(function()
    sim.below((speed or 0) - car.speed, 0.1 * 3.6, "its braking in a step")
    speed = car.speed
    return car.reason == "walker" and car.speed < 1.5
  end, 12)
  sim.click(car)
  assert(sim.sees("Waiting for somebody on foot."))
  sim.near(arrival_of(sim, id, 20).seconds, 12 / 0.8, "10%")
  sim.run(20)
  assert(car.arrived)
end)

byway.test("with no zebra a walker waits for a gap, and nobody brakes for it", function(sim)
  local west, east = street(false)
  traffic.flow({ from = west, to = east, per_hour = 1200, even = true, stop = 20 })
  sim.run(6)
  local id = walk({ 0, 6 }, { 0, -6 })
  forbid_touching(sim)
  sim.always(function()
    for _, car in ipairs(traffic.vehicles()) do
      assert(car.reason ~= "walker")
    end
    return true
  end)
  sim.run(12)
  sim.equal(walking.get(id).state, "waiting")
  sim.click({ walking.get(id).x, walking.get(id).y })
  assert(sim.sees("Waiting at the kerb"))
  arrival_of(sim, id, 25)
end)

byway.test("at signals walkers set out only while the traffic that they cross is held", function(sim)
  local centre, ends = crossroads("signals")
  traffic.flow({ from = ends[1], to = ends[2], per_hour = 600 })
  traffic.flow({ from = ends[3], to = ends[4], per_hour = 600 })
  local through
  for _, turn in ipairs(centre.junction.turns) do
    through = turn.from.road.from == ends[1] and turn.to.road.from == ends[2] and turn or through
  end
  local states, closed_at, set_out, held = {}, -math.huge, 0, 0
  for second = 0, 99 do
    if second % 7 == 0 then
      walk({ -11, PAVEMENT }, { -11, -PAVEMENT })
    end
    sim.run(1, function()
      closed_at = through.aspect == "closed" and byway.time() or closed_at
      for _, id in ipairs(walking.list()) do
        local state = walking.get(id).state
        if state == "crossing" and states[id] ~= state then
          sim.below(byway.time() - closed_at, 0.6, "the time since red")
          set_out = set_out + 1
        end
        held, states[id] = math.max(held, walking.get(id).waited), state
      end
    end)
  end
  sim.above(set_out, 9)
  sim.above(held, 5)
end)

byway.test("whatever a script says, nobody is touched and neither side waits for ever", function(sim)
  for _, answer in ipairs({ true, false }) do
    sim.reset()
    byway.define.walker("stubborn", {
      cross = function()
        return answer
      end,
    })
    local west, east = street(false)
    traffic.flow({ from = west, to = east, per_hour = 1200, mix = { car = 4, bus = 1, bicycle = 1 } })
    forbid_touching(sim)
    local first = walk({ 0, 6 }, { 0, -6 }, { kind = "stubborn" })
    for second = 1, 140 do
      if answer and second % 2 == 0 then
        walk({ 0, 6 }, { 0, -6 }, { kind = "stubborn" })
      end
      sim.run(1)
    end
    assert(arrivals[first] and not arrivals[first].stranded)
    sim.below(traffic.totals().longest_wait, 60)
    sim.above(traffic.totals().arrived, 1)
  end
end)

byway.test("a stream of walkers at a zebra and a stream of cars take turns", function(sim)
  local west, east = street(true)
  traffic.flow({ from = west, to = east, per_hour = 600, even = true })
  for second = 1, 200 do
    local side = second % 2 == 0 and 8 or -8
    walk({ second % 3 - 1, side }, { 0, -side })
    sim.run(1)
  end
  sim.above(traffic.totals().arrived, 12, "two cars in each half minute")
  sim.below(traffic.totals().longest_wait, 30)
  sim.above(walking.totals().arrived, 160, "of about 190 walkers")
  sim.below(walking.totals().longest_wait, 30)
end)

byway.test("a walker goes round a parked car, and stops short of one that is its goal", function(sim)
  local road = watch.straight(160)
  local car = traffic.park({ road = road, at = 0.5 })
  local past = walk({ 80, -PAVEMENT }, { 80, PAVEMENT })
  local driver = walk({ 70, -PAVEMENT }, { car.x + 1, car.y - 0.5 })
  sim.always(function()
    for _, id in ipairs(walking.list()) do
      sim.above(gap_to(car, walking.get(id)), 0.25)
    end
    return true
  end)
  assert(not arrival_of(sim, past, 20).stranded)
  sim.below(gap_to(car, arrival_of(sim, driver, 20)), 1)
end)

byway.test("people get through a row of parked cars, wherever they meet it", function(sim)
  local road = watch.straight(160)
  for index = 0, 7 do
    traffic.park({ road = road, at = (60 + 5.3 * index) / 160 })
  end
  local _, y = walking.nearest({ 80, -9 })
  for index = 0, 11 do
    walk({ 61.1 + 2.9 * index, y }, { 61.1 + 2.9 * index, -0.2 })
  end
  sim.run(15)
  sim.equal(walking.totals().arrived, 12)
  for _, ended in pairs(arrivals) do
    sim.near(ended.y, -0.2, 0.4)
  end
end)

byway.test("somebody who stands in the road steps aside for a bus", function(sim)
  local _, west, east = watch.straight(160)
  walking.start({ from = { 80, -1.6 } })
  local bus = traffic.spawn({ kind = "bus", from = west, to = east })
  forbid_touching(sim)
  sim.run(30)
  assert(bus.arrived)
end)

byway.test("a deleted street strands nobody while there is a way round, and every walk still ends", function(sim)
  local corners = { map.node(0, 0), map.node(60, 0), map.node(60, 40), map.node(0, 40) }
  local sides = {}
  for index, corner in ipairs(corners) do
    sides[index] = map.road(corner, corners[index % 4 + 1])
  end
  local id = walk({ 4.2, 15 }, { 55.8, 15 })
  sim.run(20)
  map.remove(sides[1])
  assert(not arrival_of(sim, id, 150).stranded)
  id = walk({ 4.2, 15 }, { 55.8, 15 })
  sim.run(2)
  map.remove(sides[3])
  assert(arrival_of(sim, id, 1).stranded)
end)

byway.test("edits elsewhere send nobody back, even across country", function(sim)
  street()
  local id = walk({ 0, -PAVEMENT }, { 0, 40 })
  for index = 1, 12 do
    sim.run(3)
    path({ { 300, 10 * index }, { 320, 10 * index } })
  end
  sim.near(arrivals[id].distance, 40 + PAVEMENT, 1.5)
end)

byway.test("walkers are in the hash, and a save carries on as its world does", function(sim)
  local _, ends = crossroads("priority")
  traffic.flow({ from = ends[1], to = ends[4], per_hour = 700, mix = { car = 3, bus = 1 } })
  local empty = sim.hash()
  for index = 1, 20 do
    walk({ -12 - index, PAVEMENT }, { 20, -PAVEMENT }, { tag = index })
  end
  assert(sim.hash() ~= empty)
  sim.run(14)
  watch.resumes_exactly(sim, 12)
  sim.equal(walking.get(walking.list()[20]).tag, 20)
end)

byway.test("a rule that fails is reported once, and people walk on", function(sim)
  byway.define.walker("faulty", { extends = "pedestrian", cross = error })
  street(false)
  sim.expect_errors(1)
  arrival_of(sim, walk({ 0, 6 }, { 0, -6 }, { kind = "faulty" }), 15)
end)

byway.test("the tool sends a group from one click to the next", function(sim)
  street()
  sim.press("shift+w")
  sim.click("10")
  sim.click({ -20, 5 })
  sim.click({ 20, 5 })
  sim.equal(walking.count(), 10)
  sim.run(50)
  sim.equal(walking.totals().arrived, 10)
end)

local function corridor(width, length)
  path({ { 0, 0 }, { length, 0 } }, { profile = { lanes = { { use = "path", width = width } } } })
end

byway.test("two crowds pass through each other without walking through anybody", function(sim)
  corridor(3, 60)
  for index = 0, 29 do
    local x, y = 2 + math.floor(index / 3) * 1.5, index % 3 - 1
    walk({ x, y }, { 60, y })
    walk({ 60 - x, y }, { 0, y })
  end
  sim.run(75, function()
    for _, id in ipairs(walking.list()) do
      local walker = walking.get(id)
      sim.equal(#walking.near(walker.x, walker.y, 0.25), 1)
    end
  end)
  sim.equal(walking.totals().arrived, 60)
end)

-- Density and speed are measured as Edie defines them, in the middle of a long crowd of stock walkers.
local function measure_corridor(sim, density)
  local width, length, from, to = 3, 50, 25, 37
  corridor(width, 2 * length)
  local count = math.floor(density * width * length)
  for index = 1, count do
    local y = (index * 0.618034 % 1 - 0.5) * (width - 0.4)
    walking.start({ from = { length * index / count, y }, to = { 2 * length, y } })
  end
  sim.run(5)
  local seconds, metres, last = 0, 0, {}
  for _ = 1, 10 do
    for _, id in ipairs(walking.near((from + to) / 2, 0, to - from)) do
      last[id] = walking.get(id).x
    end
    sim.run(1)
    for id, x in pairs(last) do
      if x >= from and x < to then
        seconds, metres = seconds + 1, metres + walking.get(id).x - x
      end
    end
    last = {}
  end
  return seconds / (10 * width * (to - from)), metres / seconds
end

byway.test("a corridor follows Weidmann's curve", function(sim)
  for density, published in pairs({ [0.5] = 1.298, [1] = 1.058, [2] = 0.606, [3] = 0.331, [4] = 0.156 }) do
    sim.reset()
    local measured, speed = measure_corridor(sim, density)
    sim.near(measured, density, "15%", "the density")
    sim.near(speed, published, 0.15, ("the speed at %g to a square metre"):format(density))
  end
end)
