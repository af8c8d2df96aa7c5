local bodies = require("bodies")
local layouts = require("study.layouts")

local map, traffic, place = byway.map, byway.traffic, bodies.place

local EDGE = { edge = true }

-- One lane that comes in on a tangent, goes round the origin five times, and leaves.
local function coil(radius, width)
  local through = {}
  for step = 0, 5 * 48 do
    local angle = step * math.pi / 24
    local corner = radius / math.cos(math.pi / 48)
    table.insert(through, { corner * math.sin(angle + math.pi / 48), -corner * math.cos(angle + math.pi / 48) })
  end
  table.insert(through, 1, { -radius * math.tan(math.pi / 48), -radius })
  through[#through] = nil
  local from, to = map.node(-80, -radius, EDGE), map.node(80, -radius, EDGE)
  local profile = { lanes = { { use = "motor", direction = "forward", width = width } } }
  map.road(from, to, { through = through, profile = profile })
  return from, to
end

local function radius_of(point)
  return math.sqrt((point.x or point[1]) ^ 2 + (point.y or point[2]) ^ 2)
end

-- Drives the kind round, and gives its parts at each step of the fourth lap.
local function steady_lap(sim, kind, radius, width)
  local from, to = coil(radius, width)
  local vehicle, frames, turned, heading = traffic.spawn({ kind = kind, from = from, to = to }), {}, 0, 0
  sim.run_until(function()
    if vehicle.heading then
      turned = turned + (vehicle.heading - heading + math.pi) % (2 * math.pi) - math.pi
      heading = vehicle.heading
    end
    frames[#frames + 1] = turned > 6 * math.pi and turned < 8 * math.pi and vehicle.parts or nil
    return vehicle.arrived
  end, 300)
  assert(#frames > 20)
  return frames
end

local function extremes(frames)
  local inner, outer = math.huge, 0
  for _, parts in ipairs(frames) do
    for _, part in ipairs(parts) do
      for _, point in ipairs(bodies.outline(part)) do
        inner, outer = math.min(inner, radius_of(point)), math.max(outer, radius_of(point))
      end
    end
  end
  return inner, outer
end

byway.test("a car on a circle steers by the angle whose tangent is its wheelbase over the radius", function(sim)
  for _, parts in ipairs(steady_lap(sim, "car", 6, 4)) do
    sim.near(radius_of(parts[1]), 6, 0.01, "the radius")
    sim.near(2.7 / math.tan(parts[1].steer), 6, 0.01, "the radius that its steering gives")
  end
end)

for _, case in ipairs({ { "semi", 0.6, 7.7 }, { "articulated_bus", -1.8, 4.19 } }) do
  local kind, hitch, drawbar = table.unpack(case)
  byway.test(("the trailer of the %s tracks inside it as the formula says"):format(kind), function(sim)
    for _, parts in ipairs(steady_lap(sim, kind, 12, 12)) do
      local expected = math.sqrt(radius_of(parts[1]) ^ 2 + hitch ^ 2 - drawbar ^ 2)
      sim.near(radius_of(parts[2]), expected, 0.02, "the radius of its axle")
    end
  end)
end

for _, case in ipairs({ { "bus", 5.93 }, { "semi", 7.15 }, { "articulated_bus", 6.90 } }) do
  local kind, swept = table.unpack(case)
  byway.test(("the %s keeps between 5.3 and 12.5 m on the EU ring"):format(kind), function(sim)
    local inner, outer = extremes(steady_lap(sim, kind, 8.9, 7.2))
    sim.between(outer, 12.47, 12.53, "the outer radius")
    sim.above(inner, 5.27, "the inner radius")
    sim.near(outer - inner, swept, 0.03, "the swept width")
  end)
end

byway.test("a semi-trailer swings wide, so that its rear wheels stay off the kerb", function(sim)
  local function lane(direction)
    return { use = "motor", direction = direction, width = 3.75 }
  end
  local street = { corner_radius = 6, lanes = { lane("backward"), lane("forward") } }
  local cross = layouts.cross({ length = 100, main = street, side = street })
  local semi = traffic.spawn({ kind = "semi", from = cross.ends.west, to = cross.ends.south })
  local nearest, widest = math.huge, -math.huge
  sim.run_until(function()
    local parts = semi.parts
    if parts[2] then
      local wheel = bodies.point(parts[2], 0, -parts[2].width / 2)
      -- The kerb is an arc of 6 m about this point.
      nearest = math.min(nearest, radius_of({ wheel[1] + 9.75, wheel[2] + 9.75 }))
      widest = math.max(widest, parts[1].x)
    end
    return semi.arrived
  end, 90)
  sim.above(nearest, 6, "the rear wheel's distance from the centre of the kerb")
  sim.above(widest, 0, "how far the cab goes towards the other side of the road")
end)

byway.test("the swept path of a route is the one that the vehicle then drives", function(sim)
  local cross = layouts.cross({ length = 100 })
  local trip = { kind = "semi", from = cross.ends.west, to = cross.ends.south }
  local path, semi = traffic.swept_path(trip), traffic.spawn(trip)
  sim.run_until(function()
    local trailer, least = semi.parts[2], math.huge
    for _, parts in ipairs(trailer and semi.x > -60 and semi.y > -60 and path or {}) do
      local dx, dy = trailer.x - parts[2].x, trailer.y - parts[2].y
      local aside = math.abs(dy * math.cos(parts[2].heading) - dx * math.sin(parts[2].heading))
      least = math.min(least, radius_of({ dx, dy }) < 1 and aside or 1)
    end
    assert(least == math.huge or least < 0.1, "the trailer has left the path")
    return semi.arrived
  end, 90)
end)

byway.test("a long vehicle goes round the block rather than take a corner that it cannot make", function(sim)
  local alley = { corner_radius = 2, lanes = { { use = "motor", direction = "forward", width = 3 } } }
  local start, fork, goal = map.node(-150, 0, EDGE), map.node(0, 0), map.node(100, 250, EDGE)
  local corner, join, far = map.node(100, 0), map.node(100, 100), map.node(0, 100)
  map.road(start, fork)
  map.road(fork, corner, { profile = alley })
  map.road(corner, join, { profile = alley })
  map.road(fork, far, { speed = 5 })
  map.road(far, join, { speed = 5 })
  map.road(join, goal)
  local function takes_alley(kind)
    for _, parts in ipairs(traffic.swept_path({ kind = kind, from = start, to = goal })) do
      if parts[1].x > 80 and parts[1].y < 20 then
        return true
      end
    end
    return false
  end
  assert(takes_alley("car") and not takes_alley("semi"))
  sim.equal(traffic.swept_path({ kind = "semi", from = start, to = corner }) ~= nil, true)
  sim.fails(function()
    traffic.spawn({ kind = "semi", from = place(fork.roads[2], 0.3), to = goal })
  end, "no way that a semi can drive")
end)

byway.test("a bus waits for its swing where a car in its place does not", function(sim)
  local function reason_and_delay(kind)
    sim.reset()
    local cross = layouts.cross({ length = 120, rule = "signals", params = { plan = "fixed", green = 45 } })
    local waiting = traffic.spawn({ from = place(cross.roads.south, 0.8), to = cross.ends.north })
    sim.run(10)
    sim.equal(waiting.reason, "signal")
    local turner, reasons = traffic.spawn({ kind = kind, from = cross.ends.west, to = cross.ends.south }), {}
    sim.run_until(function()
      reasons[turner.reason or "none"] = true
      return turner.arrived
    end, 120)
    return reasons, turner.time_standing
  end
  local car_reasons, car_wait = reason_and_delay("car")
  local bus_reasons, bus_wait = reason_and_delay("bus")
  assert(car_wait == 0 and not car_reasons.swing)
  assert(bus_wait > 15 and bus_reasons.swing)
end)

byway.test("others hold back for a bus that waits to swing", function(sim)
  local cross = layouts.cross({ length = 200, rule = "all_way_stop" })
  traffic.flow({ from = cross.ends.south, to = cross.ends.north, per_hour = 1500 })
  sim.run(60)
  local bus, held_back = traffic.spawn({ kind = "bus", from = cross.ends.west, to = cross.ends.south }), false
  sim.run_until(function()
    for _, car in ipairs(traffic.vehicles()) do
      held_back = held_back or car.reason == "courtesy" and car.waits_for == bus
    end
    return bus.arrived
  end, 120)
  assert(held_back)
end)

byway.test("an articulated bus crosses both halves of a dual carriageway in one go", function(sim)
  local near, far = map.node(0, 0), map.node(0, 11.6)
  local south, north = map.node(0, -150, EDGE), map.node(0, 160, EDGE)
  for _, way in ipairs({ { near, 1 }, { far, -1 } }) do
    local node, sense = table.unpack(way)
    local from, to = map.node(-250 * sense, node.y, EDGE), map.node(250 * sense, node.y, EDGE)
    map.road(from, node, { profile = "one_way", rank = 12 })
    map.road(node, to, { profile = "one_way", rank = 12 })
    traffic.flow({ from = from, to = to, per_hour = 500 })
  end
  map.road(south, near)
  map.road(near, far)
  map.road(far, north)
  traffic.flow({
    kind = "articulated_bus",
    from = south,
    to = north,
    per_hour = 40,
    even = true,
    stop = 400,
    name = "bus",
  })
  local crossed = {}
  sim.always(function()
    for _, bus in ipairs(traffic.vehicles()) do
      local is_across = bus.kind == "articulated_bus" and bus.y + 8.55 > -1.8 and bus.y - 9.4 < 13.4
      crossed[bus.id] = is_across or crossed[bus.id]
      if is_across and bus.speed < 0.1 then
        return false
      end
    end
  end, "no bus stands across either half")
  sim.run(480)
  sim.equal(#table.pack(next(crossed)) > 1, true)
  sim.equal(traffic.totals().waiting, 0)
end)

byway.test("of a bus and a lorry that meet on a bend of 12 m, one waits before it", function(sim)
  local west, north = map.node(-150, 0, EDGE), map.node(12, 162, EDGE)
  local through = {}
  for step = 0, 8 do
    table.insert(through, { 12 * math.sin(step * math.pi / 16), 12 - 12 * math.cos(step * math.pi / 16) })
  end
  map.road(west, north, { through = through })
  local bus = traffic.spawn({ kind = "bus", from = west, to = north })
  local lorry = traffic.spawn({ kind = "lorry", from = north, to = west })
  local function is_in_bend(vehicle)
    return vehicle.x and vehicle.x > 0 and vehicle.y < 12
  end
  sim.run_until(function()
    assert(not (is_in_bend(bus) and is_in_bend(lorry)), "both are in the bend")
    assert(bodies.gap(bus, lorry) > 0.1, "they touch")
    return bus.arrived and lorry.arrived
  end, 120)
  sim.above(math.max(bus.delay, lorry.delay), 4, "the delay of the one that waits")
end)

byway.test("a mod's vehicle drags all its trailers round a roundabout", function(sim)
  local trailer = { length = 3, width = 1.8, rear_overhang = 1, hitch = -1.4, drawbar = 2.8 }
  byway.define.vehicle(
    "land_train",
    { extends = "tractor", trailers = { trailer, trailer, trailer, trailer, trailer } }
  )
  local cross = layouts.cross({ rule = "roundabout", length = 150 })
  layouts.feed(cross, { east = 200, north = 200, west = 200, south = 200 }, 0.2)
  local train = traffic.spawn({ kind = "land_train", from = cross.ends.west, to = cross.ends.north })
  sim.run(5)
  sim.equal(#train.parts, 6)
  sim.run_until(function()
    return train.arrived
  end, 150)
end)

byway.test("long vehicles with queues behind them never lock on a narrow, winding road", function(sim)
  sim.reset(6)
  local function lane(direction)
    return { use = "motor", direction = direction, width = 2.9 }
  end
  local through = {}
  for x = 0, 400, 4 do
    table.insert(through, { x, 10 * math.sin(x / 13) * math.sin(x / 41) })
  end
  local west, east = map.node(-100, 0, EDGE), map.node(500, 0, EDGE)
  map.road(west, east, { through = through, profile = { speed = 11, lanes = { lane("backward"), lane("forward") } } })
  local mix = { car = 5, van = 1, bus = 1, lorry = 1 }
  traffic.flow({ from = west, to = east, per_hour = 400, mix = mix })
  traffic.flow({ from = east, to = west, per_hour = 400, mix = mix })
  sim.run(400)
  sim.equal(traffic.totals().removed, 0)
  sim.below(traffic.totals().longest_wait, 200, "the longest wait")
end)

byway.test("long vehicles on a short bridge and beneath it do not wait for each other", function(sim)
  local function through(points, middle_level)
    local nodes = {}
    for index, point in ipairs(points) do
      nodes[index] = map.node(point[1], point[2], (index == 1 or index == #points) and EDGE or nil)
    end
    for index = 2, #nodes do
      map.road(nodes[index - 1], nodes[index], { level = index == 3 and middle_level or 0 })
    end
    traffic.flow({ from = nodes[1], to = nodes[#nodes], per_hour = 400, mix = { semi = 1 } })
  end
  through({ { -200, 0 }, { -22, 0 }, { 22, 0 }, { 200, 0 } }, 1)
  through({ { 0, -190 }, { 0, -16 }, { 0, 16 }, { 0, 200 } }, 0)
  sim.run(240)
  sim.above(traffic.totals().arrived, 30, "those that arrive")
  sim.equal(traffic.totals().longest_wait, 0)
end)

byway.test("a van that comes back out of a close does not stop the next one half way into it", function(sim)
  for seconds_later = 8, 20, 4 do
    sim.reset(1)
    local north, mouth, south = map.node(0, 120, EDGE), map.node(0, 0), map.node(0, -120, EDGE)
    map.road(north, mouth)
    map.road(mouth, south)
    local far_end = { road = map.road(mouth, map.node(-135, 0)), at = 0.9, direction = "forward" }
    local round_trip = { kind = "van", from = north, via = { far_end }, to = south }
    traffic.spawn(round_trip)
    sim.run(seconds_later)
    traffic.spawn(round_trip)
    sim.run(120)
    sim.equal(traffic.totals().arrived, 2)
  end
end)
