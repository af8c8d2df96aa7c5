local bodies = require("bodies")
local watch = require("watch")

local map, traffic, parking, define = byway.map, byway.traffic, byway.parking, byway.define

local LOCK_RADIUS = 2.7 / math.tan(math.rad(33)) -- of a car's rear axle
local STEP = 0.1

-- A block of 160 m by 80 m, whose south side is returned first.
local function block(profile, others)
  local corners = { map.node(0, 0), map.node(160, 0), map.node(160, 80), map.node(0, 80) }
  local roads = {}
  for index, corner in ipairs(corners) do
    roads[index] = map.road(corner, corners[index % 4 + 1], { profile = index > 1 and others or profile })
  end
  return roads, corners
end

-- Fills every spot but one, which is returned.
local function fill_all_but(x, y)
  local kept = parking.nearest(x, y)
  for _, spot in ipairs(parking.spots()) do
    if spot.id ~= kept.id then
      assert(parking.place({ x = spot.x, y = spot.y, within = 0.1 }))
    end
  end
  return kept
end

local function run_until_parked(sim, car, seconds)
  sim.run_until(function()
    return parking.stage_of(car) == "standing"
  end, seconds or 200, "parked")
end

-- Fails if its axle slides, jumps or turns beyond the lock, or it touches a parked car. Counts the metres in reverse.
local function watch_wheels(sim, car)
  local seen = { reversed = 0 }
  local x, y, heading, speed = car.x, car.y, car.heading, car.speed
  sim.always(function()
    if seen.is_enough or not car.x then
      return true
    end
    local turned = (car.heading - heading + math.pi) % (2 * math.pi) - math.pi
    local cos, sin = math.cos(heading + turned / 2), math.sin(heading + turned / 2)
    local along, across = (car.x - x) * cos + (car.y - y) * sin, (car.y - y) * cos - (car.x - x) * sin
    local explained = (speed + car.speed) / 2 * STEP
    x, y, heading, speed = car.x, car.y, car.heading, car.speed
    seen.reversed = seen.reversed + math.max(-along, 0)
    local stage = parking.stage_of(car)
    if stage and stage ~= "entering" and stage ~= "leaving" then
      return math.abs(along - explained) < 0.1, "it jumps"
    end
    for _, spot in ipairs(stage and parking.spots({ x = x, y = y, within = 8 }) or {}) do
      assert(not spot.occupied or bodies.gap(car, spot.holder) > 0.05, "it touches a parked car")
    end
    assert(math.abs(turned) <= math.abs(along) / LOCK_RADIUS + 1e-3, "it turns beyond its lock")
    return math.abs(across) < 0.005 and math.abs(along - explained) < 0.02, "it slides"
  end)
  return seen
end

local function no_spot_is_held_twice()
  local holders = {}
  for _, spot in ipairs(parking.spots()) do
    if spot.holder then
      if holders[spot.holder] or parking.spot_of(spot.holder).id ~= spot.id then
        return false
      end
      holders[spot.holder] = true
    end
  end
  return true
end

local STYLES = {
  { profile = "parking_street", style = "parallel", slant = 0, reverses_in = true },
  { profile = "angled_street", style = "angled", slant = 45, reverses_in = false },
  { profile = "car_park", style = "square", slant = 90, reverses_in = true },
}

for _, case in ipairs(STYLES) do
  for _, side in ipairs({ "right", "left" }) do
    local name = ("driving on the %s, a car gets into the last %s spot and out again"):format(side, case.style)
    byway.test(name, function(sim)
      block(case.profile)
      local car = parking.place({ x = 40, y = -5 })
      local wanted = parking.nearest(100, -5)
      for _, spot in ipairs(parking.spots({ x = 100, y = 0, within = 45, free = true })) do
        assert(spot.id == wanted.id or parking.place({ x = spot.x, y = spot.y, within = 0.1 }))
      end
      sim.equal(wanted.style, case.style)
      sim.near(math.abs(math.sin(wanted.heading)), math.sin(math.rad(case.slant)), 1e-6)
      define.parking("nearest", {
        extends = "nearest",
        sight = 1000,
        cost = function(_, walk)
          return walk
        end,
      })
      local seen = watch_wheels(sim, car)
      assert(parking.send(car, wanted.x, wanted.y))
      sim.run_until(function()
        return parking.stage_of(car) == "entering"
      end, 200)
      seen.reversed = 0
      run_until_parked(sim, car)
      sim.equal({ parking.spot_of(car).id, car.state, seen.reversed > 3 }, { wanted.id, "parked", case.reverses_in })
      sim.near(car.x + 1.35 * math.cos(car.heading), wanted.x, 1e-3)
      sim.near(car.y + 1.35 * math.sin(car.heading), wanted.y, 1e-3)
      seen.reversed = 0
      assert(parking.send(car, 80, 85))
      sim.run_until(function()
        return parking.stage_of(car) == "driving"
      end, 30)
      sim.equal(seen.reversed > 3, not case.reverses_in)
      sim.equal({ traffic.totals().spawned, traffic.totals().arrived, parking.totals().towed }, { 2, 1, 0 })
    end, { settings = { driving_side = side } })
  end
end

byway.test("traffic waits behind a car that parks, and a parked car waits for a gap", function(sim)
  local road, west, east = watch.straight(400, { profile = "parking_street" })
  local car = parking.place({ x = 60, y = -5 })
  local passer = traffic.spawn({ from = bodies.place(road, 0.06), to = east })
  sim.run(1)
  assert(parking.send(car, 250, -5))
  sim.run_until(function()
    return car.state == "driving"
  end, 20)
  sim.above(passer.x, car.x + 4.5, "the one that was coming")
  sim.run(3)
  local follower, held = traffic.spawn({ from = west, to = east }), 0
  sim.run(90, function()
    if parking.stage_of(car) == "entering" and follower.x then
      assert(follower.x < car.x and bodies.gap(car, follower) > 0.3)
      held = held + (follower.speed < 0.5 and STEP or 0)
    end
  end)
  sim.above(held, 2)
  sim.equal({ car.state, follower.state }, { "parked", "arrived" })
end)

byway.test("a parked car keeps its id, waits for nothing, and costs Chipmunk nothing", function(sim)
  block("parking_street")
  local car = parking.place({ x = 80, y = -5 })
  local id, events = car.id, {}
  byway.on("parked", function(event)
    table.insert(events, { event.vehicle.id, event.spot.holder.id, event.spot.occupied })
  end)
  sim.run(400)
  sim.equal({ traffic.totals().longest_wait, traffic.totals().on_road, byway.physics.totals().steps }, { 0, 0, 0 })
  local x, y = parking.door(car)
  sim.near(x, car.x + 1.35, 1e-6)
  sim.between(y, -(3.2 + 2.1 + 2), -(3.2 + 2.1), "the door opens on the pavement")
  assert(parking.send(car, 80, 85))
  run_until_parked(sim, car)
  sim.run(1)
  sim.equal(events, { { id, id, true } })
  assert(parking.car(id) == car)
end)

byway.test("a driver passes a near spot that no turn leads to", function(sim)
  local road = watch.straight(400, { profile = "parking_street" })
  local car = parking.place({ x = 60, y = -5 })
  assert(parking.send(car, 250, 5))
  run_until_parked(sim, car)
  assert(car.y < 0 and math.abs(car.x - 250) < 20 and parking.spot_of(car).road == road)
  assert(parking.send(car, 30, -5) == false and parking.stage_of(car) == "standing")
end)

byway.test("with no spot free a driver keeps searching, and takes the one that comes free", function(sim)
  local roads, corners = block("parking_street")
  local exit = map.node(300, 0, { edge = true })
  map.road(corners[2], exit)
  map.road(corners[4], map.node(-60, 80)) -- to turn round in
  local leaver = parking.place({ x = 80, y = 85 })
  while parking.place({ x = 0, y = 0 }) do
  end
  local vacated = parking.spot_of(leaver)
  local car = traffic.spawn({ from = exit, to = roads[1] })
  sim.run(1)
  assert(parking.send(car, 80, 0))
  sim.run(150)
  sim.equal({ parking.stage_of(car), parking.spot_of(car), parking.totals().free }, { "searching", nil, 0 })
  assert(parking.leave(leaver, exit))
  run_until_parked(sim, car)
  sim.equal(parking.spot_of(car).id, vacated.id)
  sim.between(parking.totals().search_distance, 500, car.distance)
  sim.run_until(function()
    return leaver.arrived
  end, 90)
end)

byway.test("halving the parking raises the distance driven in search", function(sim)
  local searched = {}
  for _, share in ipairs({ 1, 0.5 }) do
    sim.reset()
    define.parking("nearest", {
      extends = "nearest",
      rows = function()
        return { { lane = 2, style = "parallel", share = share }, { lane = 5, style = "parallel", share = share } }
      end,
    })
    block("parking_street")
    local cars = {}
    for index = 1, 26 do
      cars[index] = assert(parking.place({ x = 80, y = index <= 6 and 80 or 0 }))
    end
    for index = 1, 6 do
      assert(parking.send(cars[index], 80, 0))
      run_until_parked(sim, cars[index], 400)
    end
    searched[share] = parking.totals()
  end
  sim.near(searched[0.5].spots, searched[1].spots / 2, "15%")
  sim.above(searched[0.5].search_distance, 1.5 * searched[1].search_distance)
end)

byway.test("parked cars slow the traffic in a narrow street", function(sim)
  local seconds = {}
  for run = 1, 2 do
    sim.reset()
    local lanes = { { use = "parking" }, { use = "motor", direction = "forward", width = 2.8 }, { use = "parking" } }
    local _, west, east = watch.straight(400, { profile = { lanes = lanes } })
    while run == 2 and parking.place({ x = 200, y = 0 }) do
    end
    local car = traffic.spawn({ from = west, to = east })
    seconds[run] = sim.run_until(function()
      return car.arrived
    end, 90)
  end
  sim.above(seconds[2], 1.1 * seconds[1])
end)

byway.test("a street with no parking lane has lay-bys where nothing is built, and spots in a car park", function(sim)
  watch.straight(300)
  map.area({ { 40, -6 }, { 120, -6 }, { 120, -20 }, { 40, -20 } }, { surface = "building", height = 8 })
  map.area({ { 180, -5 }, { 240, -5 }, { 240, -30 }, { 180, -30 } }, { surface = "car_park" })
  map.area({ { 0, 5 }, { 300, 5 }, { 300, 30 }, { 0, 30 } }, { surface = "water" })
  local counts = { parallel = 0, square = 0 }
  for _, spot in ipairs(parking.spots()) do
    counts[spot.style] = counts[spot.style] + 1
    assert(spot.y < -5.2 and (spot.x < 38 or spot.x > 122))
    sim.equal(spot.style == "square", spot.x > 180 and spot.x < 240)
  end
  sim.near(counts.square, 60 / 2.6, 1)
  sim.above(counts.parallel, 10)
  local car = parking.place({ x = 20, y = -5 })
  watch_wheels(sim, car)
  assert(parking.send(car, 215, -8))
  run_until_parked(sim, car)
  sim.equal(parking.spot_of(car).style, "square")
end)

byway.test("a car whose spot is deleted is towed to the next, and one that had reserved it looks again", function(sim)
  block("parking_street")
  local standing, driving, moved = parking.place({ x = 80, y = 85 }), parking.place({ x = 30, y = -5 }), {}
  byway.on("reparked", function(event)
    table.insert(moved, event.vehicle)
  end)
  local former = parking.spot_of(standing)
  assert(parking.remove(former.id) and not parking.remove(former.id))
  sim.near(math.abs(parking.spot_of(standing).x - former.x), 4.5 + 1.6, 0.01)
  assert(parking.send(driving, 120, -5))
  for _, stage in ipairs({ "searching", "entering" }) do
    sim.run_until(function()
      return parking.stage_of(driving) == stage and parking.spot_of(driving)
    end, 120)
    assert(parking.remove(parking.spot_of(driving).id))
  end
  run_until_parked(sim, driving)
  assert(#moved == 1 and moved[1] == standing and parking.send(standing, 80, -5))
  run_until_parked(sim, standing)
end)

byway.test("with no spot left to be towed to, a car stays until one is free", function(sim)
  block("parking_street")
  local last = fill_all_but(80, 0)
  local car, other = parking.place({ x = last.x, y = last.y }), parking.spots()[1].holder
  assert(parking.remove(last.id))
  sim.run(10)
  sim.equal({ car.state, parking.spot_of(car) }, { "parked", nil })
  other:remove()
  sim.run(10)
  sim.equal(parking.spot_of(car).id, parking.spots()[1].id)
end)

byway.test("road works move parked cars, whatever each is doing, and all get where they are going", function(sim)
  for seed = 1, 4 do
    sim.reset(seed)
    local roads, corners = block("parking_street")
    map.road(corners[1], corners[3], { profile = "terrace_street" })
    local cars = {}
    for index = 1, 16 do
      cars[index] = parking.place({ x = 10 * index, y = index % 2 == 0 and 0 or 80 })
      assert(index > 12 or parking.send(cars[index], 10 * index, 0))
    end
    sim.run(7 * seed)
    if seed % 2 == 0 then
      map.remove(roads[1])
    else
      map.change(roads[1], { profile = "angled_street" })
    end
    sim.run_until(function()
      return traffic.totals().on_road == 0 and parking.totals().parked == #cars and no_spot_is_held_twice()
    end, 500)
    sim.above(parking.totals().towed, 0)
    for _, car in ipairs(cars) do
      assert(parking.spot_of(car).road.exists)
    end
    sim.equal({ traffic.totals().removed, traffic.totals().diverted }, { 0, 0 })
  end
end)

byway.test("an edit elsewhere leaves a parked car where it is", function(sim)
  local _, corners = block("parking_street")
  local car = parking.place({ x = 80, y = -5 })
  local x = car.x
  sim.run(1)
  map.road(corners[3], map.node(260, 80))
  sim.run(5)
  sim.equal({ car.x, parking.totals().towed }, { x, 0 })
end)

byway.test("a car that is driven out of its spot by hand frees it", function(sim)
  block("parking_street")
  local car = parking.place({ x = 80, y = -5 })
  byway.physics.take(car)
  sim.run(3)
  sim.equal({ car.state, parking.totals().free }, { "free", parking.totals().spots })
end)

byway.test("the world parking holds no spot twice, and goes on the same from a save in mid-manoeuvre", function(sim)
  sim.open("parking")
  local function is_any_reversing()
    for _, car in ipairs(traffic.vehicles()) do
      if car.speed < -1 then
        return true
      end
    end
  end
  for _ = 1, 12 do
    sim.run(5)
    assert(no_spot_is_held_twice())
  end
  sim.run_until(is_any_reversing, 60)
  local saved = watch.resumes_exactly(sim, 40)
  sim.load(saved, true)
  sim.run(120)
  sim.equal({ parking.totals().cars, no_spot_is_held_twice() }, { 130, true })
  sim.below(traffic.totals().longest_wait, 60)
end)

-- A street from the west that ends at the origin, between two buildings if it is `hemmed_in`.
local function dead_end(hemmed_in)
  local west = map.node(-120, 0, { edge = true })
  local road = map.road(west, map.node(0, 0), { profile = "side_street" })
  for _, side in ipairs(hemmed_in and { -1, 1 } or {}) do
    local outline = { { -40, 4.8 * side }, { 10, 4.8 * side }, { 10, 15 * side }, { -40, 15 * side } }
    map.area(outline, { surface = "building", height = 8 })
  end
  return { from = bodies.place(road, 0.1), to = bodies.place(road, 0.1, "backward") }
end

for _, side in ipairs({ "right", "left" }) do
  byway.test(("driving on the %s, cars turn in three points between buildings"):format(side), function(sim)
    local trip = dead_end(true)
    local cars = { traffic.spawn(trip), traffic.spawn(trip), traffic.spawn(trip) }
    sim.run(1)
    local seen, saved = watch_wheels(sim, cars[1]), nil
    sim.run_until(function()
      for _, car in ipairs(traffic.vehicles()) do
        for _, point in ipairs(bodies.outline(car.parts[1])) do
          assert(math.abs(point[2]) < 3 + 1 and point[1] < 0, "it leaves the street")
        end
      end
      saved = saved or cars[2].speed < 0 and { sim.save(), byway.time() }
      return cars[3].arrived
    end, 120)
    sim.between(seen.reversed, 1, 5)
    seen.is_enough = true
    local hash, time = sim.hash(), byway.time()
    sim.load(saved[1])
    sim.run(time - saved[2])
    sim.equal({ sim.hash(), parking.totals().turns }, { hash, 3 })
  end, { settings = { driving_side = side } })
end

byway.test("where there is room for a loop, a car drives round it", function(sim)
  local car = traffic.spawn(dead_end(false))
  sim.run_until(function()
    assert(car.speed >= 0)
    return car.arrived
  end, 60)
end)

byway.test("a parked car that a long vehicle cannot get by is towed, and its spot closed", function(sim)
  define.vehicle("float", { extends = "lorry", width = 3.4 })
  local lanes = { { use = "parking" }, { use = "motor", direction = "forward", width = 3 }, { use = "parking" } }
  local _, west, east = watch.straight(300, { profile = { lanes = lanes } })
  map.road(map.node(0, 60, { edge = true }), map.node(300, 60, { edge = true }), { profile = "parking_street" })
  local car = parking.place({ x = 150, y = -2 })
  parking.place({ x = 150, y = 2 })
  for _, spot in ipairs(parking.spots({ free = true })) do
    assert(spot.y > 30 or parking.remove(spot.id))
  end
  local float = traffic.spawn({ kind = "float", from = west, to = east })
  sim.run_until(function()
    return float.arrived
  end, 200)
  assert(car.y > 30 and parking.totals().towed == 2 and #parking.spots({ x = 150, y = 0, within = 30 }) == 0)
end)

byway.test("mistakes are named", function(sim)
  block("parking_street")
  sim.fails(function()
    parking.place({ x = 0, y = 0, kind = "bus" })
  end, "not made for a bus")
  sim.fails(function()
    parking.place({ x = 0 })
  end, "'y'")
  sim.reset()
  define.parking("nearest", {
    extends = "nearest",
    rows = function()
      return { { style = "parallel" } }
    end,
  })
  block("parking_street")
  sim.expect_errors(1)
  sim.equal(parking.place({ x = 0, y = 0 }), nil)
  assert(select(2, sim.errors()):find("either a 'lane' or a 'side'"))
end)
