-- Going back in a world's history, and running on from there.
local layouts = require("study.layouts")
local watch = require("watch")

local map, saves, traffic = byway.map, byway.saves, byway.traffic

local function recorded_cross(sim)
  local cross = layouts.cross({ rule = "signals", length = 150 })
  layouts.feed(cross, { east = 400, north = 200, west = 400, south = 200 }, 0.2)
  sim.record()
  return cross
end

byway.test("any moment can be gone back to, and forward to again", function(sim)
  recorded_cross(sim)
  local hashes = {}
  for second = 1, 35 do
    sim.run(1)
    hashes[second] = sim.hash()
  end
  for _, second in ipairs({ 27, 3, 20, 21, 35, 10 }) do
    sim.rewind(second)
    sim.equal({ byway.time(), sim.hash() }, { second, hashes[second] })
  end
  sim.equal(saves.history(), { from = 0, to = 35, edits = {} })
  sim.rewind(1000)
  sim.equal(byway.time(), 35)
end)

byway.test("what the user did is done again, once, and what a handler did is left to it", function(sim)
  local cross = recorded_cross(sim)
  byway.every(15, function()
    watch.send(cross, "east", "west", nil, "van")
  end)
  sim.run(12.3)
  local bus = watch.send(cross, "south", "west", nil, "bus")
  sim.run(8)
  traffic.clear()
  sim.run(20)
  local hash, state = sim.hash(), bus.state
  sim.equal(saves.history().edits, { 12.3, 20.3 })
  sim.rewind(5)
  assert(bus.state == "waiting" and traffic.totals().waiting == 0)
  sim.run(35.3)
  sim.equal({ sim.hash(), bus.state }, { hash, state })
end)

byway.test("something new that is done after a rewind takes the place of what came later", function(sim)
  local cross = recorded_cross(sim)
  sim.run(25)
  traffic.clear()
  sim.run(10)
  sim.rewind(12)
  watch.send(cross, "south", "north", nil, "van")
  sim.equal(saves.history(), { from = 0, to = 12, edits = { 12 } })
  sim.run(48)
  local hash = sim.hash()
  assert(traffic.totals().on_road > 0 and saves.status().unsaved)
  sim.rewind(1)
  sim.rewind(60)
  sim.equal(sim.hash(), hash)
end)

byway.test("the same minutes are replayed under changed rules", function(sim)
  local cross = recorded_cross(sim)
  sim.run(15)
  local car = watch.send(cross, "west", "east")
  sim.run(45)
  local before = traffic.totals()
  byway.define.driver("idm", { extends = "idm", params = { speed_factor = 0.4 }, vary = function() end })
  sim.rewind(0)
  sim.rewind(60)
  local after, hash = traffic.totals(), sim.hash()
  sim.below(after.mean_speed, 0.8 * before.mean_speed, "the mean speed")
  sim.equal(after.spawned + after.waiting, before.spawned + before.waiting, "those who came")
  assert(car.started >= 15)
  sim.rewind(25)
  sim.run(35)
  sim.equal(sim.hash(), hash)
end)

byway.test("only the last ten minutes are kept", function(sim)
  watch.straight(100)
  sim.record()
  sim.run(700)
  sim.between(saves.history().from, 80, 100)
end)

byway.test("edits and undos are replayed, and can still be undone", function(sim)
  local cross = recorded_cross(sim)
  local first = map.fingerprint()
  sim.run(8)
  local spur = map.road(map.split(cross.roads.west, 0.5), map.node(-70, 90))
  sim.run(9)
  traffic.flow({ from = spur.to, to = cross.ends.east, per_hour = 600, even = true })
  map.junction(cross.centre, "roundabout")
  sim.run(14)
  map.undo()
  sim.run(9)
  local hash, last = sim.hash(), map.fingerprint()
  sim.equal(saves.history().edits, { 8, 17, 31 })
  sim.rewind(7)
  sim.equal(map.fingerprint(), first)
  sim.run(33)
  sim.equal({ sim.hash(), map.fingerprint() }, { hash, last })

  byway.define.driver("idm", { extends = "idm", params = { headway = 2.5 } })
  sim.rewind(0)
  sim.run(40)
  assert(sim.hash() ~= hash)
  sim.equal(map.fingerprint(), last)
  local on_spur = 0
  for _, car in ipairs(traffic.vehicles()) do
    on_spur = on_spur + (car.x < -60 and car.y > 15 and 1 or 0)
  end
  sim.above(on_spur, 0, "the vehicles on the new road")
  sim.rewind(25)
  while map.undo() do
  end
  sim.equal(map.fingerprint(), first)
end)

-- Does each thing a few seconds after the last. Each must leave the world unsaved, and be done again after a rewind.
local function check_replay(sim, doings)
  sim.record()
  for _, doing in ipairs(doings) do
    sim.run(4)
    local count = #saves.history().edits
    doing()
    sim.equal({ #saves.history().edits, saves.status().unsaved }, { count + 1, true })
  end
  sim.run(4)
  local hash, now = sim.hash(), byway.time()
  sim.rewind(1)
  sim.rewind(now)
  sim.equal(sim.hash(), hash)
end

local function clicks(sim, ...)
  local targets = { ... }
  return function()
    for _, target in ipairs(targets) do
      sim.click(target)
    end
  end
end

byway.test("walkers that the user has placed come again", function(sim)
  map.road(map.node(-100, 0), map.node(100, 0))
  sim.press("shift+w")
  check_replay(sim, { clicks(sim, { -20, 5 }, { 20, 5 }) })
  sim.equal(byway.walking.count(), 1)
end)

byway.test("a line is made, changed, removed and put back again", function(sim)
  map.road(map.node(-200, 0), map.node(200, 0))
  sim.press("shift+l")
  check_replay(sim, {
    clicks(sim, { -100, 0 }, { 100, 0 }, { 100, 0 }),
    clicks(sim, { "Leaves every", 1 }),
    clicks(sim, "Remove the line"),
    function()
      sim.press("ctrl+z")
    end,
  })
  sim.equal(require("transit").describe(1).every, 1800)
end)

byway.test("the population is changed again", function(sim)
  local road = map.road(map.node(-200, 0), map.node(200, 0))
  require("buildings").grow({ { road = road, style = "flats" } })
  sim.press("shift+p")
  check_replay(sim, { clicks(sim, { "Population", 0.01 }) })
  sim.above(require("people").count(), 0)
end)

byway.test("what a script's action does in its turn is done once, even if it then fails", function(sim)
  local road = watch.straight(200)
  local function extend(length)
    traffic.spawn({ from = road.from, to = road.to })
    map.road(road.to, map.node(200, length))
    byway.storage.extended = (byway.storage.extended or 0) + 1
    return assert(length > 0, "too short")
  end
  check_replay(sim, {
    function()
      sim.equal(saves.act(extend, 50), true)
    end,
    function()
      watch.refused("too short", saves.act, extend, -50)
    end,
  })
  sim.equal({ byway.storage.extended, #map.roads() }, { 2, 3 })
  watch.refused("cannot hold a function", saves.act, extend, print)
end)

byway.test("a vehicle comes again after a rewind to before there was any", function(sim)
  local _, west, east = watch.straight(400)
  sim.record()
  sim.run(2)
  local car = traffic.spawn({ from = west, to = east })
  sim.run(3)
  car:stop(60)
  sim.run(10)
  sim.rewind(1)
  sim.fails(function()
    return car.kind
  end, "yet to be made")
  sim.rewind(15)
  sim.equal({ traffic.vehicles(), car.kind, car.reason }, { { car }, "car", "stop" })
end)
