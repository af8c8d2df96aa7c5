local bodies = require("bodies")
local layouts = require("study.layouts")
local watch = require("watch")

local map, traffic, place = byway.map, byway.traffic, bodies.place

local function one_way(use, ...)
  local lanes = {}
  for _, width in ipairs({ ... }) do
    table.insert(lanes, { use = use, direction = "forward", width = width })
  end
  return { lanes = lanes }
end

-- What gets through, an hour, when more want to than can.
local function capacity(sim, kind, profile)
  local road, west, east = watch.straight(250, { profile = profile })
  traffic.flow({ kind = kind, from = west, to = east, per_hour = 30000 })
  byway.stats.start({ warmup = 70 })
  sim.run(190)
  local row = byway.stats.roads()[1]
  assert(row.road == road)
  return row.per_hour
end

-- A red light on the western arm until 60 s.
local function red_light(options)
  local params = { plan = "fixed", green = 55, offset = -60, bike_box = options.box, early_green = options.early or 0 }
  return layouts.cross({ rule = "signals", params = params, main = options.profile, length = 150 })
end

local function crossing_times(sim, vehicles)
  local times = {}
  sim.run_until(function()
    local all = true
    for index, vehicle in ipairs(vehicles) do
      times[index] = times[index] or vehicle.turn and byway.time()
      all = all and times[index]
    end
    return all
  end, 100)
  return times
end

local function queue_cars(cross, count)
  local cars = {}
  for index = 1, count do
    cars[index] = traffic.spawn({ from = cross.ends.west, to = cross.ends.east, start = 2 * index })
  end
  return cars
end

byway.test("bicycles keep to the kerb, at 15 to 22 km/h", function(sim)
  local _, west, east = watch.straight(400)
  traffic.flow({ kind = "bicycle", from = west, to = east, per_hour = 120, even = true })
  sim.run(400)
  sim.between(traffic.totals().mean_speed * 3.6, 15, 22, "their speed")
  for _, bicycle in ipairs(traffic.vehicles()) do
    sim.between(bicycle.y, -3, -2.6, "the distance from the middle of the street")
  end
end)

for _, width in ipairs({ 2.5, 3 }) do
  byway.test(("a cycle path of %g m carries 2,100 to 4,300 an hour for each metre"):format(width), function(sim)
    sim.between(capacity(sim, "bicycle", one_way("cycle", width)) / width, 2100, 4300, "the flow")
  end)
end

byway.test("two lanes carry 13,358 mopeds an hour, within a quarter", function(sim)
  sim.near(capacity(sim, "moped", one_way("motor", 3.5, 3.5)), 13358, 13358 / 4, "the flow")
end)

for _, profile in ipairs({ "street", "wide_street", "avenue", "high_street" }) do
  byway.test(("a car passes a bicycle at 1.5 m on the %s"):format(profile), function(sim)
    local road, west, east = watch.straight(700, { profile = profile })
    local bicycle = traffic.spawn({ kind = "bicycle", from = place(road, 0.15), to = east })
    local car, least = traffic.spawn({ from = west, to = east }), math.huge
    sim.run_until(function()
      least = math.min(least, bodies.gap(car, bicycle))
      return car.arrived
    end, 100)
    assert(not bicycle.arrived)
    sim.between(least, 1.45, 3.5, "the least gap")
  end)
end

byway.test("a car waits behind a bicycle while oncoming traffic leaves no room for that", function(sim)
  local road, west, east = watch.straight(400)
  traffic.flow({ from = east, to = west, per_hour = 1200, even = true })
  sim.run(40)
  local bicycle = traffic.spawn({ kind = "bicycle", from = place(road, 0.1), to = east })
  local car = traffic.spawn({ from = west, to = east })
  sim.run_until(function()
    return car.arrived
  end, 150)
  assert(bicycle.arrived)
end)

for _, profile in ipairs({ "street", "wide_street" }) do
  byway.test(("a bicycle that arrives last at a red light on the %s leaves first"):format(profile), function(sim)
    local cross = red_light({ profile = profile, box = true })
    local vehicles = queue_cars(cross, 5)
    table.insert(
      vehicles,
      traffic.spawn({ kind = "bicycle", from = cross.ends.west, to = cross.ends.east, start = 14 })
    )
    local times = crossing_times(sim, vehicles)
    sim.above(times[6], 60, "the time at which it leaves")
    sim.below(times[6], times[1], "likewise")
  end)
end

byway.test("a bicycle stays in the queue where the gap beside it is too narrow", function(sim)
  local cross = red_light({
    profile = {
      lanes = {
        { use = "motor", direction = "backward", width = 2.8 },
        { use = "motor", direction = "forward", width = 2.8 },
      },
      rank = 9,
    },
  })
  local vehicles = queue_cars(cross, 3)
  table.insert(vehicles, traffic.spawn({ kind = "bicycle", from = cross.ends.west, to = cross.ends.east, start = 10 }))
  local times = crossing_times(sim, vehicles)
  sim.above(times[4], times[3], "the time at which it leaves")
end)

byway.test("cars keep out of a bike box", function(sim)
  local function nose_at_red(box)
    sim.reset()
    local car = queue_cars(red_light({ box = box }), 1)[1]
    sim.run(50)
    return car.x + 3.6
  end
  sim.near(nose_at_red(false) - nose_at_red(true), 4, 0.05, "how much further back it waits")
end)

byway.test("an early green lets bicycles go first by its seconds", function(sim)
  local function car_and_bicycle(early)
    sim.reset()
    local cross = red_light({ profile = "wide_street", early = early })
    local car = queue_cars(cross, 1)[1]
    return table.unpack(
      crossing_times(sim, { car, traffic.spawn({ kind = "bicycle", from = cross.ends.west, to = cross.ends.east }) })
    )
  end
  local usual_car, usual_bicycle = car_and_bicycle(0)
  local car, bicycle = car_and_bicycle(8)
  sim.near(bicycle, usual_bicycle, 0.3, "when the bicycle goes")
  sim.above(car, usual_car + 5, "when the car goes")
end)

byway.test("with a phase of their own, bicycles never have green with cars", function(sim)
  local cross =
    layouts.cross({ rule = "signals", params = { cycle_phase = true }, main = "high_street", side = "high_street" })
  for _, kind in ipairs({ "car", "bicycle" }) do
    traffic.flow({ kind = kind, from = cross.ends.west, to = cross.ends.south, per_hour = 200 })
    traffic.flow({ kind = kind, from = cross.ends.north, to = cross.ends.south, per_hour = 200 })
  end
  local seen = {}
  sim.always(function()
    local open = {}
    for _, turn in ipairs(cross.centre.junction.turns) do
      local group = turn.entry:allows("motor") and "motor" or "bicycle"
      open[group] = open[group] or turn.aspect == "open"
      seen[group] = seen[group] or open[group]
    end
    return not (open.motor and open.bicycle)
  end, "one or the other has green")
  sim.run(200)
  assert(seen.motor and seen.bicycle)
end)

for _, profile in ipairs({ "high_street", "wide_street" }) do
  byway.test(("a driver who turns across bicycles on the %s gives way to them"):format(profile), function(sim)
    local times_given_way = 0
    for start = 10, 20 do
      sim.reset()
      local cross = layouts.cross({ main = profile, side = "side_street", length = 150 })
      local bicycle = traffic.spawn({ kind = "bicycle", from = cross.ends.west, to = cross.ends.east })
      local car, gave_way = traffic.spawn({ from = cross.ends.west, to = cross.ends.south, start = start }), false
      sim.run_until(function()
        gave_way = gave_way or car.waits_for == bicycle
        return car.arrived and bicycle.arrived
      end, 90)
      sim.below(bicycle.delay, 1.5, "the bicycle's delay")
      times_given_way = times_given_way + (gave_way and 1 or 0)
    end
    sim.above(times_given_way, 0, "how often the driver waits")
  end)
end

byway.test("bicycles ride a contraflow that cars cannot", function(sim)
  local _, west, east = watch.straight(200, { profile = "contraflow" })
  traffic.flow({ from = west, to = east, per_hour = 600 })
  local bicycle = traffic.spawn({ kind = "bicycle", from = east, to = west })
  sim.run(60)
  assert(bicycle.arrived and bicycle.delay < 2)
  sim.fails(function()
    traffic.spawn({ from = east, to = west })
  end, "no way that a car can drive")
end)

local function most_abreast(wanted)
  local most = 0
  for _, one in ipairs(traffic.vehicles()) do
    local count = 0
    for _, other in ipairs(wanted(one) and traffic.vehicles() or {}) do
      count = count + (wanted(other) and math.abs(one.x - other.x) < 1.9 and 1 or 0)
    end
    most = math.max(most, count)
  end
  return most
end

byway.test("mopeds get by queueing cars, pack at the line, and cross several abreast", function(sim)
  local cross = red_light({ profile = "boulevard", box = 10 })
  local cars = queue_cars(cross, 6)
  traffic.flow({ kind = "moped", from = cross.ends.west, to = cross.ends.east, per_hour = 2400, start = 16, stop = 40 })
  sim.run(59)
  sim.above(
    most_abreast(function(moped)
      return moped.x > math.max(cars[1].x, cars[2].x) + 3.6
    end),
    2,
    "those abreast ahead of the first cars"
  )
  sim.run(4.5)
  sim.above(
    most_abreast(function(moped)
      return moped.turn ~= nil
    end),
    2,
    "those abreast in the junction"
  )
end)

byway.test("most mopeds flow round a bus at its stop, and those boxed in follow it", function(sim)
  local road, west, east = watch.straight(400, { profile = one_way("motor", 3.5, 3.5) })
  traffic.spawn({ kind = "bus", from = place(road, 0.3), to = east, via = { { road = road, stop = 200 } } })
  traffic.flow({ kind = "moped", from = west, to = east, per_hour = 3000, stop = 100 })
  sim.run(170)
  local totals = traffic.totals()
  sim.above(totals.arrived / totals.spawned, 0.75, "the share that gets by while it stands")
  sim.run(110)
  sim.equal(traffic.totals().on_road, 0)
end)

byway.test("riders on the other side of the road keep to the other kerb", function(sim)
  map.driving_side("left")
  local _, west, east = watch.straight(200)
  local bicycle = traffic.spawn({ kind = "bicycle", from = west, to = east })
  sim.run(10)
  sim.between(bicycle.y, 2.6, 3, "its place across the street")
end)
