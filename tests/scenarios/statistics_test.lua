local layouts = require("study.layouts")
local watch = require("watch")

local stats, traffic = byway.stats, byway.traffic

local LIMIT = 50 / 3.6

-- A crossroads that admits nobody until the given time.
local function barrier(opens, length)
  watch.clones()
  byway.define.junction("barrier", {
    admit = function()
      return byway.time() >= opens
    end,
  })
  return layouts.cross({ rule = "barrier", length = length })
end

local function row_of(rows, road, to)
  for _, row in ipairs(rows) do
    if row.road == road and row.to == to then
      return row
    end
  end
  error("there is no such row")
end

byway.test("a detector times each front bumper and its speed", function(sim)
  watch.clones()
  local road, from, to = watch.straight(400)
  local near, far = stats.detector({ road = road, before_end = 300 }), stats.detector({ road = road, before_end = 100 })
  local other_way = stats.detector({ road = road, direction = "backward", before_end = 100 })
  traffic.flow({ from = from, to = to, per_hour = 120, even = true, stop = 100, kind = "van" })
  sim.run(150)
  assert(near.count == 4 and far.count == 4 and other_way.count == 0 and far.passages[1].kind == "van")
  sim.near(far.passages[1].time - near.passages[1].time, 200 / LIMIT, 0.01, "the time between them")
  sim.near(far.passages[4].time - far.passages[3].time, 30, 0.11, "the headway")
  sim.near(far.passages[1].speed, LIMIT, 0.01, "the speed")
end)

byway.test("a detector wakes a junction", function(sim)
  local updates = 0
  byway.define.junction("sleeper", {
    update = function()
      updates = updates + 1
    end,
  })
  local cross = layouts.cross({ rule = "sleeper", length = 100 })
  stats.detector({ road = cross.roads.west, before_end = 40, wakes = cross.centre })
  watch.stream(cross, "west", "east", 360, 25)
  sim.run(60)
  assert(updates == 1 + 3)
end)

byway.test("free traffic is counted by interval after the warm-up, with no delay", function(sim)
  watch.clones()
  local _, from, to = watch.straight(400)
  traffic.flow({ from = from, to = to, per_hour = 180, even = true })
  stats.start({ warmup = 100, interval = 200 })
  sim.run(500)
  local rows = stats.roads()
  assert(#rows == 2 and rows[1].start == 100 and rows[2].start == 300 and rows[2].stop == 500)
  assert(rows[1].vehicles == 10 and rows[2].per_hour == 180 and rows[2].queue_95 == 0)
  sim.near(rows[2].travel_time, 400 / LIMIT, 0.6, "the travel time")
  sim.near(rows[2].delay, 0, 0.1, "the delay")
end)

byway.test("delay is the time taken beyond that of a free run, and is booked to its turn", function(sim)
  local free = watch.send(barrier(0, 300), "west", "north")
  watch.drain(sim, 100)
  local free_time = free.finished
  sim.reset()
  local cross = barrier(60, 300)
  local held = watch.send(cross, "west", "north")
  stats.start()
  watch.drain(sim, 150)
  sim.near(stats.trips()[1].delay, held.finished - free_time, 0.3, "the trip's delay")
  local turn, beyond =
    row_of(stats.turns(), cross.roads.west, cross.roads.north), row_of(stats.roads(), cross.roads.north)
  sim.near(turn.delay + beyond.delay, held.delay, 0.01, "the delay by road")
  assert(turn.vehicles == 1 and beyond.delay < 2)
end)

byway.test("mean delay does not depend on the length of the interval", function(sim)
  watch.clones()
  local cross = layouts.cross({ rule = "all_way_stop" })
  local first = watch.send(cross, "west", "east")
  traffic.flow({ from = cross.ends.west, to = cross.ends.east, per_hour = 180, even = true, start = 20 })
  stats.start({ warmup = 110, interval = 60 })
  sim.run(230)
  sim.near(stats.trips()[2].delay, first.delay, 0.3, "the mean delay")
end)

byway.test("a blocked design is charged for those stuck in it and those who cannot get in", function(sim)
  local cross = barrier(math.huge, 60)
  watch.stream(cross, "west", "east", 360, 295)
  stats.start()
  sim.run(300)
  local waited, driven = 0, 0
  for due = 0, 290, 10 do
    waited = waited + 300 - due
  end
  for _, car in ipairs(traffic.vehicles()) do
    driven = driven + car.distance / LIMIT
  end
  for _, row in ipairs({ stats.trips()[1], stats.roads()[1], stats.turns()[1] }) do
    assert(row.vehicles == 0 and row.unfinished == 30 and traffic.totals().waiting > 15)
    sim.near(row.total_delay, waited - driven, 0.005 * waited, "the total delay")
  end
end)

byway.test("the 95th-percentile queue is the length of the cars that stand, and their gaps", function(sim)
  local cross = barrier(math.huge, 200)
  watch.stream(cross, "west", "east", 900, 38)
  stats.start({ warmup = 100 })
  sim.run(200)
  sim.near(row_of(stats.roads(), cross.roads.west).queue_95, 10 * (4.5 + 2), 1.5)
end)

byway.test("a queue that lasts under a twentieth of the time is not the 95th-percentile queue", function(sim)
  local cross = barrier(40, 200)
  watch.stream(cross, "west", "east", 900, 10)
  stats.start()
  sim.run(100)
  assert(row_of(stats.roads(), cross.roads.west).queue_95 > 15)
  sim.run(900)
  assert(row_of(stats.roads(), cross.roads.west).queue_95 == 0)
end)

byway.test("Poisson arrivals have a variance equal to their mean", function(sim)
  local _, from, to = watch.straight(40)
  traffic.flow({ from = from, to = to, per_hour = 300 })
  local intervals, before, squares = 300, 0, 0
  for _ = 1, intervals do
    sim.run(60)
    local spawned = traffic.totals().spawned
    before, squares = spawned, squares + (spawned - before - 5) ^ 2
  end
  sim.near(before / intervals, 5, 0.4, "the mean count in a minute")
  sim.near(squares / intervals, 5, 1.3, "its variance")
end)
