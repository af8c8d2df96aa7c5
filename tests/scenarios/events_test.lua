-- Events, timers, migrations and storage.
local map, traffic = byway.map, byway.traffic

local function two_roads()
  local west, middle, east = map.node(0, 0), map.node(150, 0), map.node(300, 0)
  map.road(west, middle)
  map.road(middle, map.node(150, 100))
  return west, east, map.road(middle, east), middle
end

local function listen(...)
  local log = {}
  for _, name in ipairs({ ... }) do
    byway.on(name, function(event)
      log[#log + 1] = { name = name, time = byway.time(), event = event }
    end)
  end
  return log
end

byway.test("a trip raises its events once each, in order, at the times that its record has", function(sim)
  local west, east, second = two_roads()
  local log = listen("start", "vehicle_started", "vehicle_entered", "vehicle_finished")
  local car = traffic.spawn({ from = west, to = east, start = 2 })
  sim.run(60)
  sim.equal(log[1], { name = "start", time = 0, event = {} })
  sim.equal(log[2], { name = "vehicle_started", time = car.started, event = { vehicle = car } })
  sim.equal({ log[3].name, log[3].event.lane.road }, { "vehicle_entered", second })
  sim.equal({ log[4].name, log[4].event.vehicle.state }, { "vehicle_finished", "arrived" })
  sim.near(log[4].time, car.finished, 0.11)
  sim.equal(#log, 4)
end)

byway.test("the events of a busy world add up to its totals", function(sim)
  sim.open("crossroads")
  local started, finished = listen("vehicle_started"), listen("vehicle_finished")
  sim.run(90)
  sim.equal({ #started, #finished }, { traffic.totals().spawned, traffic.totals().arrived })
end)

byway.test("a handler may ask for traffic", function(sim)
  local west, east = two_roads()
  byway.on("vehicle_finished", function()
    traffic.spawn({ from = west, to = east })
  end)
  traffic.spawn({ from = west, to = east })
  sim.run(100)
  sim.above(traffic.totals().arrived, 2)
end)

byway.test("signals tell of each change of aspect", function(sim)
  local middle = select(4, two_roads())
  map.junction(middle, "signals", { plan = "fixed" })
  local turn, seen = middle.junction.turns[1], {}
  byway.on("aspect_changed", function(event)
    seen[#seen + 1] = event.turn == turn and event.aspect or nil
  end)
  sim.run(120)
  assert(table.concat(seen, " "):find("closing closed open closing closed"))
end)

byway.test("an event reaches its handlers at once, but from a rule when the step ends", function(sim)
  local log, within = listen("test:ping"), nil
  byway.emit("test:ping", { n = 1 })
  sim.equal(log[1].event, { n = 1 })
  byway.define.junction("test:pinging", {
    update = function()
      byway.emit("test:ping", { n = 2 })
      within = #log
    end,
  })
  map.junction(select(4, two_roads()), "test:pinging")
  sim.run(0.1)
  sim.equal({ within, log[2].event.n }, { 1, 2 })
end)

byway.test("timers fire in order of time and then of asking, with a copy of their data", function(sim)
  local log, data = listen("test:ring"), { "a" }
  byway.after(2, "test:ring", { "late" })
  byway.after(1, "test:ring", data)
  data[1] = "b"
  byway.after(1, "test:ring", data)
  local cancelled = byway.after(1.5, "test:ring", { "never" })
  sim.equal({ byway.cancel(cancelled), byway.cancel(cancelled) }, { true, false })
  sim.run(3)
  for index, entry in ipairs(log) do
    log[index] = ("%s %.1f"):format(entry.event[1], entry.time)
  end
  sim.equal(log, { "a 1.0", "b 1.0", "late 2.0" })
end)

byway.test("every calls at the multiples of its period", function(sim)
  local times = {}
  byway.every(2.5, function()
    table.insert(times, byway.time())
  end)
  sim.run(8)
  sim.equal(times, { 2.5, 5, 7.5 })
end)

byway.test("a failing handler is switched off, and those after it still run", function(sim)
  sim.expect_errors(1)
  local calls = { 0, 0 }
  for index = 1, 2 do
    byway.every(1, function()
      calls[index] = calls[index] + 1
      assert(index == 2, "broken")
    end)
  end
  sim.run(3)
  sim.equal(calls, { 1, 3 })
end)

byway.test("mistakes with events say what was meant", function(sim)
  byway.on("test:ring", print)
  for text, mistake in pairs({
    ["did you mean 'vehicle_finished'?"] = { byway.on, "vehicle_finishd", print },
    ["needs a prefix, as in 'test:rouse'"] = { byway.on, "rouse", print },
    ["did you mean 'test:ring'?"] = { byway.after, 1, "test:rang" },
    ["a function cannot be saved"] = { byway.after, 1, print },
    ["cannot hold a function"] = { byway.after, 1, "test:ring", { { print } } },
    ["#1 to 'after' (seconds: must be from 0"] = { byway.after, -1, "test:ring" },
  }) do
    local _, message = pcall(table.unpack(mistake))
    assert(message:find(text, 1, true), message)
  end
  sim.fails(function()
    return _G.storage
  end, "did you mean 'byway.storage'?")
end)

byway.test("a migration runs once in each world, and one that fails changes nothing", function(sim)
  local storage = byway.storage
  byway.migration("count", function(own)
    own.runs = (own.runs or 0) + 1
  end)
  sim.run(1)
  sim.run(1)
  sim.equal(storage, { runs = 1 })
  sim.reset()
  sim.equal(storage, {})
  sim.expect_errors(1)
  byway.migration("spoil", function(own)
    own.runs = "spoilt"
    error("broken")
  end)
  sim.run(1)
  sim.equal(storage, { runs = 1 })
end)

byway.test("the hash covers storage and timers, but not the order in which a table was filled", function(sim)
  local storage, blank = byway.storage, sim.hash()
  storage.a, storage.b = { 1, storage }, 2
  local filled = sim.hash()
  storage.a[1] = 3
  assert(filled ~= blank and sim.hash() ~= filled)
  storage.a, storage.b = nil, nil
  sim.equal(sim.hash(), blank)
  storage.b = 2
  storage.a = { 1, storage }
  sim.equal(sim.hash(), filled)
  byway.on("test:ring", print)
  byway.after(5, "test:ring")
  assert(sim.hash() ~= filled)
end)

byway.test("settings are listed, and are checked when they are set", function(sim)
  byway.setting("size", { default = 3, min = 1, max = 5 })
  byway.set("size", 4)
  local all = byway.settings()
  sim.equal(all[#all], { name = "size", mod = "test", default = 3, value = 4, min = 1, max = 5 })
  sim.fails(function()
    byway.set("size", 6)
  end, "from 1 to 5")
end)

byway.test("a line is evaluated as an expression or as statements", function(sim)
  sim.equal({ byway.evaluate("1 + 1, { 'a', b = { 2 } }") }, { true, '2, { "a", b = { 2 } }' })
  sim.equal({ byway.evaluate("kept = 5") }, { true, "" })
  sim.equal({ byway.evaluate("kept") }, { true, "5" })
  local sound, message = byway.evaluate("os.exit()")
  assert(not sound and message:find("sandbox"))
end)
