local bodies = require("bodies")
local site = require("study.site")
local watch = require("watch")

local map, traffic, place = byway.map, byway.traffic, bodies.place

local EDGE = { edge = true }
local TOWN_SPEED = 50 / 3.6

local function arrivals()
  local counts = {}
  for _, row in ipairs(byway.stats.trips()) do
    counts[row.name] = row.vehicles
  end
  return counts
end

local function single_track()
  local nodes = { map.node(-200, 0, EDGE), map.node(0, 0), map.node(60, 0), map.node(260, 0, EDGE) }
  local roads = {}
  for index, profile in ipairs({ "passing_place", "single_track", "passing_place" }) do
    roads[index] = map.road(nodes[index], nodes[index + 1], { profile = profile })
  end
  return nodes[1], nodes[4], roads
end

local function parked_street(directions)
  local function lane(direction)
    return { use = "motor", direction = direction, width = 2.1 + 0.9 * #directions }
  end
  local road, west, east =
    watch.straight(400, { profile = { speed = 8.3, lanes = { lane("backward"), lane("forward") } } })
  for _, direction in ipairs(directions) do
    for x = 170, 230, 6 do
      traffic.park({ road = road, at = x / 400, direction = direction })
    end
  end
  return west, east
end

-- Both directions are fed more than can get through. Gives their shares, and how many go by in a row on average.
local function saturate(sim, west, east, middle)
  traffic.flow({ from = west, to = east, per_hour = 1500, name = "east" })
  traffic.flow({ from = east, to = west, per_hour = 1000, name = "west" })
  byway.stats.start({ warmup = 60 })
  local counted, passed, groups, last = {}, 0, 0, nil
  for _ = 1, 600 do
    sim.run(1)
    for _, car in ipairs(traffic.vehicles()) do
      if math.abs(car.x - middle) < 8 and not counted[car.id] then
        local eastwards = math.cos(car.heading) > 0
        counted[car.id], passed, groups, last = true, passed + 1, groups + (eastwards == last and 0 or 1), eastwards
      end
    end
  end
  local counts = arrivals()
  return counts.east / (counts.east + counts.west), passed / groups
end

byway.test("two steady streams take turns in groups at a single track, and each gets 40% or more", function(sim)
  local west, east = single_track()
  local share, group = saturate(sim, west, east, 30)
  sim.between(share, 0.4, 0.6, "the eastward share")
  sim.above(group, 4, "the size of a group")
end)

for _, sides in ipairs({ { "forward", "backward" }, { "forward" } }) do
  byway.test(("two steady streams take turns in groups by cars parked on %d sides"):format(#sides), function(sim)
    local west, east = parked_street(sides)
    local share, group = saturate(sim, west, east, 200)
    -- Those with nothing parked on their side have priority.
    sim.between(share, #sides == 2 and 0.4 or 0.3, 0.6, "the eastward share")
    sim.above(group, 3, "the size of a group")
  end)
end

byway.test("a bicycle gets by on a single track where a van waits", function(sim)
  local function delay_of(kind)
    sim.reset()
    local west, east, roads = single_track()
    local car = traffic.spawn({ from = place(roads[3], 0.1, "backward"), to = west, speed = 0 })
    sim.run(3)
    local vehicle, met = traffic.spawn({ kind = kind, from = place(roads[1], 0.92), to = east }), false
    sim.run_until(function()
      met = met or car.x and vehicle.x and math.abs(car.x - vehicle.x) < 3 and vehicle.x > 5 and vehicle.x < 55
      return vehicle.arrived
    end, 120)
    return vehicle.time_standing, met
  end
  local van_wait, van_met = delay_of("van")
  local bicycle_wait, bicycle_met = delay_of("bicycle")
  assert(van_wait > 1 and not van_met)
  sim.equal(bicycle_wait, 0)
  assert(bicycle_met)
end)

byway.test("a bicycle gets by between parked cars where a van waits", function(sim)
  local function meets(kind)
    sim.reset()
    local west, east = parked_street({ "forward", "backward" })
    local car = traffic.spawn({ from = east, to = west })
    local vehicle, met =
      traffic.spawn({ kind = kind, from = place(west.roads[1], kind == "van" and 0.02 or 0.18), to = east }), false
    sim.run_until(function()
      met = met or car.x and vehicle.x and math.abs(car.x - vehicle.x) < 3 and math.abs(car.x - 200) < 30
      return vehicle.arrived and car.arrived
    end, 150)
    return met
  end
  assert(meets("bicycle") and not meets("van"))
end)

-- A straight, a blind bend and a straight, all with a broken line.
local function road_with_bend(first, radius)
  local through = {}
  for step = 0, 12 do
    table.insert(through, { radius * math.sin(step * math.pi / 24), radius - radius * math.cos(step * math.pi / 24) })
  end
  local west, north = map.node(-first, 0, EDGE), map.node(radius, radius + 600, EDGE)
  return map.road(west, north, { profile = "country_road", speed = TOWN_SPEED, through = through }), west, north
end

byway.test("cars pass a tractor on the straight and never on the blind bend", function(sim)
  local _, west, north = road_with_bend(600, 120)
  traffic.flow({ kind = "tractor", from = west, to = north, per_hour = 50 })
  traffic.flow({ from = west, to = north, per_hour = 300 })
  local passers = {}
  sim.always(function()
    for _, car in ipairs(traffic.vehicles()) do
      passers[car.id] = car.passing == "back" or passers[car.id]
      if car.passing == "out" and car.x > 0 and car.y < 120 then
        return false
      end
    end
  end, "nobody is out on the bend")
  sim.run(600)
  local count = 0
  for _ in pairs(passers) do
    count = count + 1
  end
  sim.above(count, 10, "the cars that passed")
end)

for _, case in ipairs({ { "bicycle", 110 }, { "tractor", 143.8 } }) do
  local kind, needed = table.unpack(case)
  byway.test(("no pass of a %s starts with less than %g m in view"):format(kind, needed), function(sim)
    local least, passes = math.huge, 0
    for before_bend = 60, 460, 40 do
      sim.reset()
      local road, _, north = road_with_bend(500, 30)
      traffic.spawn({ kind = kind, from = place(road, (520 - before_bend) / road.length), to = north })
      local car = traffic.spawn({ from = place(road, (500 - before_bend) / road.length), to = north })
      sim.run_until(function()
        return car.passing or car.x and car.x > 0
      end, 120)
      if car.passing then
        -- The view ends about 30 m into the bend.
        least, passes = math.min(least, 30 - car.x), passes + 1
      end
    end
    sim.between(passes, 2, 9, "the passes, of 11 chances")
    sim.above(least, needed, "the shortest view")
  end)
end

byway.test("nobody overtakes across a solid line, or through a junction", function(sim)
  local _, west, east = watch.straight(700, { profile = "no_overtaking", speed = TOWN_SPEED })
  local corridor = { map.node(0, 200, EDGE) }
  for index = 1, 7 do
    corridor[index + 1] = map.node(100 * index, 200, { edge = index == 7 })
    map.road(corridor[index], corridor[index + 1])
    map.road(corridor[index + 1], map.node(100 * index, 260, EDGE))
  end
  local pairs_ = {}
  for index, way in ipairs({ { west, east }, { corridor[1], corridor[8] } }) do
    local trip = { from = way[1], to = way[2], kind = "tractor" }
    pairs_[index] = { traffic.spawn(trip), traffic.spawn({ from = way[1], to = way[2], start = 4 }) }
  end
  sim.run(140)
  for _, pair in ipairs(pairs_) do
    sim.below(pair[1].finished, pair[2].finished, "when the tractor arrives")
  end
end)

byway.test("a driver who cannot finish a pass gives up, and drops back in behind", function(sim)
  local road, west, east = watch.straight(900, { profile = "country_road", speed = TOWN_SPEED })
  local tractor = traffic.spawn({ kind = "tractor", from = place(road, 0.03), to = east })
  local car = traffic.spawn({ from = west, to = east })
  local follower = traffic.spawn({ from = west, to = east, start = 2 })
  sim.run_until(function()
    return car.passing == "out" and car.offset > 2
  end, 30)
  car:tune({ speed_factor = 0.5 })
  sim.run_until(function()
    return car.passing == "given_up"
  end, 5)
  sim.run_until(function()
    return not car.passing
  end, 30)
  assert(follower.x < car.x and car.x < tractor.x and car.offset == 0)
end)

byway.test("cars pass a bus at its stop, which stays for its time", function(sim)
  local road, west, east = watch.straight(500)
  local bus = traffic.spawn({ kind = "bus", from = west, to = east, via = { { road = road, at = 0.4, stop = 45 } } })
  traffic.flow({ from = west, to = east, per_hour = 400, even = true, start = 3, stop = 25 })
  sim.run_until(function()
    return bus.reason == "stop" and bus.speed == 0
  end, 60)
  sim.near(bus.x, 200, 2, "where it stops")
  sim.run_until(function()
    return bus.arrived
  end, 120)
  sim.near(bus.time_standing, 45, 1, "how long it stood")
  sim.equal(traffic.totals().on_road, 0)
end)

byway.test("a script that always says to pass causes no overlap", function(sim)
  byway.define.passing("careful", {
    decide = function()
      return true
    end,
  })
  local _, west, north = road_with_bend(400, 60)
  for _, way in ipairs({ { west, north }, { north, west } }) do
    local mix = { car = 10, van = 2, semi = 1, tractor = 2, bicycle = 3, moped = 2 }
    traffic.flow({ from = way[1], to = way[2], per_hour = 500, mix = mix })
  end
  sim.run(600)
  sim.above(traffic.totals().arrived, 100, "those that arrive")
  sim.below(traffic.totals().longest_wait, 60, "the longest wait")
end, { seeds = 3 })

for _, is_single in ipairs({ true, false }) do
  local name = ("with single_tracks %s, cars %s on an imported street of one lane"):format(
    is_single,
    is_single and "never meet" or "meet"
  )
  byway.test(name, function(sim)
    map.import("data/one_lane.osm")
    local west, east = site.node(1), site.node(4)
    local one, other = traffic.spawn({ from = west, to = east }), traffic.spawn({ from = east, to = west })
    sim.run_until(function()
      return one.x and other.x and one.x > other.x
    end, 120)
    sim.equal(math.abs(one.x) < 34, not is_single)
  end, { settings = { single_tracks = is_single } })
end
