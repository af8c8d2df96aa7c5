-- A world that is saved and loaded goes on just as it would have.
local editing = require("editing")
local layouts = require("study.layouts")
local watch = require("watch")

local define, map, stats, traffic = byway.define, byway.map, byway.stats, byway.traffic

-- Saves, runs on, and then does so again from the save in an empty world.
local function resumes(sim, seconds)
  local saved, at_save = sim.save(), sim.hash()
  sim.run(seconds)
  local straight = sim.hash()
  sim.load(saved)
  sim.equal(sim.hash(), at_save, "the hash on loading")
  sim.run(seconds)
  sim.equal(sim.hash(), straight, "the hash after running on")
end

local function busy_cross(rule, params)
  local cross = layouts.cross({ rule = rule, main = "avenue", length = 150 })
  if params then
    map.junction(cross.centre, rule, params)
  end
  layouts.feed(cross, { east = 700, north = 300, west = 700, south = 300 }, 0.2)
  return cross
end

for _, rule in ipairs({ "signals", "priority", "all_way_stop", "roundabout" }) do
  byway.test(("a busy junction under %s resumes from any moment"):format(rule), function(sim)
    busy_cross(rule)
    resumes(sim, 0.1)
    for _ = 1, 8 do
      resumes(sim, 7.3)
    end
  end)
end

byway.test("a large vehicle's zones come out the same when it first comes after the save", function(sim)
  local cross = busy_cross("signals")
  watch.send(cross, "north", "east", 5, "bus")
  watch.send(cross, "west", "north", 25, "lorry")
  sim.run(20)
  resumes(sim, 60)
end)

byway.test("a driver's memory and a junction's state are part of the save and of the hash", function(sim)
  local idm = byway.definition("driver", "idm")
  define.driver("idm", {
    extends = "idm",
    accelerate = function(me, gap, lead_speed)
      me.nerves = (me.nerves or 0) + 0.01
      return idm.accelerate(me, gap, lead_speed) - me.nerves % 0.5
    end,
  })
  local cross = busy_cross("signals")
  sim.run(30)
  resumes(sim, 30)
  local before = sim.hash()
  cross.centre.junction.state.note = 1
  assert(sim.hash() ~= before)
end)

byway.test("storage comes back with its cycles, its handles, its classes and its numbers' types", function(sim)
  local storage, cross = byway.storage, busy_cross("priority")
  local Counter = { __index = { kind = "counter" } }
  define.driver("keeper", { extends = "idm", params = { class = Counter } })
  local early, late = watch.send(cross, "west", "east"), watch.send(cross, "north", "south", 500)
  sim.run_until(function()
    return early.arrived
  end, 90)
  local ring = { 1, 2.0, "a\0b", math.mininteger, [true] = false, [0.5] = math.huge }
  ring.next = { next = ring }
  storage.ring, storage.shared, storage.counter = ring, ring.next, setmetatable({}, Counter)
  storage.by_handle = { [early] = late, [cross.roads.west] = cross.centre.junction.turns[2] }
  cross.centre.junction.state.shared = ring.next
  local saved, delay = sim.save(), early.delay
  storage.ring, storage.shared, storage.counter, storage.by_handle, storage.extra = nil, nil, nil, nil, 1
  sim.load(saved)
  ring = storage.ring
  assert(ring.next.next == ring and storage.shared == ring.next and cross.centre.junction.state.shared == ring.next)
  assert(math.type(ring[1]) == "integer" and math.type(ring[2]) == "float" and ring[4] == math.mininteger)
  assert(ring[3] == "a\0b" and ring[true] == false and ring[0.5] == math.huge and storage.extra == nil)
  assert(getmetatable(storage.counter) == Counter)
  assert(storage.by_handle[early] == late and storage.by_handle[cross.roads.west] == cross.centre.junction.turns[2])
  sim.equal({ early.state, early.delay, late.state }, { "arrived", delay, "waiting" })
end)

byway.test("a signal plan that is a function is found again", function(sim)
  busy_cross("signals", {
    plan = function(_, state)
      return byway.time() - state.since > 7 and state.phase % #state.phases + 1 or state.phase, 0.5
    end,
  })
  sim.run(20)
  resumes(sim, 40)
end)

byway.test("a value that no save can keep is not dropped in silence", function(sim)
  busy_cross("priority").centre.junction.state.job = coroutine.create(print)
  sim.fails(sim.save, "would lack 1 of the scripts' values")
end)

byway.test("statistics and timers run on across a save", function(sim)
  local cross = busy_cross("signals")
  local detector = stats.detector({ road = cross.roads.west, before_end = 5 })
  byway.on("test:ring", function(data)
    byway.storage.rung = data.note + math.random()
  end)
  byway.after(45, "test:ring", { note = 7 })
  stats.start({ interval = 20 })
  sim.run(30)
  local saved = sim.save()
  local function outcome()
    sim.run(30)
    return { stats.roads(), stats.turns(), stats.trips(), detector.passages, assert(byway.storage.rung) }
  end
  local straight = outcome()
  sim.load(saved)
  assert(byway.storage.rung == nil)
  sim.equal(outcome(), straight)
end)

byway.test("a save that is refused leaves the world as it was", function(sim)
  local car = watch.send(busy_cross("signals"), "west", "east")
  sim.run(5)
  local saved = sim.save()
  sim.run(5)
  local hash = sim.hash()
  watch.refused("cut short", sim.load, saved:sub(1, -2))
  watch.refused("damaged", sim.load, saved:sub(1, 99) .. string.char((saved:byte(100) + 1) % 256) .. saved:sub(101))
  assert(sim.hash() == hash and car.state == "driving")
end)

local function positions()
  local found = {}
  for _, car in ipairs(traffic.vehicles()) do
    found[car] = { x = car.x, y = car.y, on_lane = car.lane ~= nil, distance = car.distance }
  end
  return found
end

for _, rule in ipairs({ "signals", "roundabout" }) do
  byway.test(("at %s laid out afresh, everybody is put back nearby and arrives"):format(rule), function(sim)
    local cross = busy_cross(rule)
    sim.run(70)
    traffic.clear()
    local junction, before, totals = cross.centre.junction, positions(), traffic.totals()
    junction.state.note = "kept"
    sim.load(sim.save(), true)
    assert(junction == cross.centre.junction and junction.state.note == "kept")
    local unmoved, count = 0, 0
    for car, was in pairs(before) do
      local moved = math.sqrt((car.x - was.x) ^ 2 + (car.y - was.y) ^ 2)
      sim.below(moved, was.on_lane and 12 or 60, "how far a vehicle is moved")
      sim.equal(car.distance, was.distance)
      unmoved, count = unmoved + (moved < 0.01 and 1 or 0), count + (was.on_lane and 1 or 0)
    end
    sim.above(unmoved / count, 0.7, "the share of those on lanes that are where they were")
    sim.equal(traffic.totals().spawned, totals.spawned)
    resumes(sim, 5)
    watch.drain(sim, 200)
  end)
end

byway.test("on a ring laid out afresh, cars keep going round", function(sim)
  layouts.fill_ring(layouts.ring(200), 12)
  sim.run(20)
  sim.load(sim.save(), true)
  sim.run(90)
  sim.equal(traffic.totals().on_road, 12)
end)

byway.test("a map that is being edited under its traffic resumes from any moment", function(sim)
  editing.grid(2, 110)
  traffic.keep(30, { mix = { car = 8, bus = 1, bicycle = 1 } })
  sim.run(10)
  for round = 1, 12 do
    editing.at_random()
    sim.run(round % 3 * 0.4)
    resumes(sim, 1.5)
  end
  local fingerprint, profile = map.fingerprint(), map.roads()[1].profile
  sim.load(sim.save(), true)
  sim.equal({ map.fingerprint(), assert(map.roads()[1].profile) }, { fingerprint, profile })
  resumes(sim, 5)
end)
