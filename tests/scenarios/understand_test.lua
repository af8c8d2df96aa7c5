-- The inspector, the overlays and the charts, against traffic whose figures are known beforehand.
local export = require("ui.understand.export")
local selection = require("ui.understand.selection")

local map, traffic, view, watch = byway.map, byway.traffic, byway.view, byway.watch

local EDGE = { edge = true }

local function tee(rule)
  local west, centre, east, south =
    map.node(-200, 0, EDGE), map.node(0, 0), map.node(200, 0, EDGE), map.node(0, -150, EDGE)
  local main = map.road(west, centre)
  map.road(centre, east)
  map.road(south, centre)
  map.junction(centre, rule)
  return { west = west, centre = centre, east = east, south = south, main = main }
end

-- A frame for each simulated second is all that the figures need.
local function watch_for(sim, seconds)
  sim.frame()
  for _ = 1, seconds do
    sim.run(1)
    sim.frame()
  end
end

local function number_after(sim, pattern)
  return tonumber(assert(sim.sees(pattern), pattern):match("%d[%d.]*"))
end

byway.test("a vehicle says why it waits, whom its queue waits for, and which line decided", function(sim)
  local function never()
    return false
  end
  byway.define.junction("shut_gate", { admit = never })
  local cross = tee("shut_gate")
  local bus = traffic.spawn({ kind = "bus", from = cross.west, to = cross.east })
  local car = traffic.spawn({ from = cross.west, to = cross.east, start = 6 })
  sim.run(28)
  sim.click(car)
  assert(sim.sees("Queueing behind the bus ahead."))
  assert(sim.sees("That one is waiting until the shut gate rule lets it go."))
  sim.click("Who it waits for")
  sim.equal(selection.thing(), bus)
  sim.click("understand_test.lua:")
  assert(sim.sees("local function never()") and sim.sees("return false"))
end)

byway.test("a vehicle that an edit has left on the old road still says why it waits", function(sim)
  local cross = tee("priority")
  traffic.spawn({ kind = "bus", from = cross.west, to = cross.east })
  local car = traffic.spawn({ from = cross.west, to = cross.east, start = 3 })
  sim.run(8)
  map.move(cross.west, -200, 80)
  sim.run(1)
  assert(not car.lane and not car.turn)
  sim.click(car)
  assert(sim.sees(require("ui.understand.reasons").explain(car).text))
  assert(sim.sees("as it was before the last edit"))
end)

byway.test("one who gives way names the other, and the rule's yields", function(sim)
  local cross = tee("priority")
  traffic.flow({ from = cross.west, to = cross.east, per_hour = 1400, even = true, kind = "van" })
  local car = traffic.spawn({ from = cross.south, to = cross.east, start = 10 })
  sim.run_until(function()
    return car.reason == "priority" and car.standing > 1
  end, 60)
  sim.click(car)
  assert(sim.sees("Waiting to give way to the van."))
  sim.click("rules/priority.lua:")
  assert(sim.sees("yields = function"))
end)

byway.test("the camera follows a vehicle until it is panned, and the card outlives the trip", function(sim)
  local cross = tee("priority")
  local car = traffic.spawn({ from = cross.west, to = cross.east })
  sim.run(2)
  sim.click(car)
  sim.click("Follow")
  watch_for(sim, 5)
  sim.near(view.to_world(640, 360), car.x, 1e-6)
  sim.drag({ screen_x = 700, screen_y = 200 }, { screen_x = 750, screen_y = 200 })
  assert(not view.status().following)
  sim.run(40)
  assert(sim.sees("It has arrived."))
end)

byway.test("a street's flow, and its dots of flow and density, are those of an even stream", function(sim)
  local west, east = map.node(0, 0, EDGE), map.node(300, 0, EDGE)
  local road = map.road(west, map.node(150, 0), { speed = 10 })
  map.road(road.to, east, { speed = 10, profile = "avenue" })
  byway.define.vehicle("steady", { extends = "car", params = { speed_factor = 1 } })
  traffic.flow({ from = west, to = east, per_hour = 720, even = true, kind = "steady" })
  sim.run(40)
  local lane = watch.lane_at(75, -2, 1)
  sim.frame()
  selection.set("street", lane)
  watch_for(sim, 100)
  assert(sim.sees("Street, eastbound"))
  sim.near(watch.street(lane).per_hour, 720, 50)
  local corridor, flow = view.memory("ui.street").corridor, 0
  sim.near(corridor.length, 300, 12)
  for _, state in ipairs(corridor.states) do
    flow = flow + state[2] * corridor.lanes / #corridor.states
    sim.near(state[2] / state[1], 36, 7)
  end
  sim.near(flow, 720, 40)
end)

byway.test("a junction's delay agrees with the survey's, and an edit shows before and after", function(sim)
  local cross = tee("all_way_stop")
  traffic.flow({ from = cross.west, to = cross.east, per_hour = 400, even = true })
  byway.stats.start()
  watch_for(sim, 200)
  local surveyed
  for _, row in ipairs(byway.stats.roads()) do
    surveyed = row.road == cross.main and row.total_delay / row.vehicles or surveyed
  end
  map.junction(cross.centre, "priority", { main = { cross.main, cross.centre.roads[2] } })
  watch_for(sim, 90)
  local before, after = assert(sim.sees("Delay ")):match("^Delay (%S+) s → (%S+) s$")
  sim.near(tonumber(before), surveyed, 0.1 * surveyed)
  sim.below(tonumber(after), 1)
  sim.click(cross.centre)
  assert(sim.sees("Delay before your edit") and sim.sees("Priority"))
end)

byway.test("each overlay shows its legend, and watching changes nothing", function(sim)
  sim.open("crossroads")
  sim.run(30)
  local unwatched = sim.hash()
  sim.reset()
  sim.open("crossroads")
  sim.press("c")
  sim.click({ 0, 0 })
  for index, label in ipairs({ "80% or more", "Under 5 s", "1,200 an hour", "Room to stand", "Granted" }) do
    sim.press("alt+" .. index)
    watch_for(sim, 6)
    assert(sim.sees(label), label)
  end
  sim.press("alt+5")
  assert(not sim.sees("Granted"))
  sim.equal(sim.hash(), unwatched)
end)

byway.test("the charts read off the traffic as it was", function(sim)
  sim.open("ring")
  watch_for(sim, 10)
  sim.press("c")
  sim.hover({ screen_x = 1010, screen_y = 450 })
  sim.equal(number_after(sim, "vehicles at 0:0"), 22)
end)

byway.test("a large count has its thousands set apart", function(sim)
  local count = require("ui.units").count
  sim.equal({ count(1, "car"), count(300, "car"), count(1234567, "car") }, { "1 car", "300 cars", "1,234,567 cars" })
end)

byway.test("CSV quotes what it must, and leaves a gap for what is unknown", function(sim)
  local rows = { { 100, 0.1 + 0.2, 'a "b", c' }, { -0.0001, 0 / 0 } }
  sim.equal(export.csv({ "x", "y", "z" }, rows), 'x,y,z\n100,0.3,"a ""b"", c"\n0,,\n')
  sim.equal(export.csv({ "=A1", "b,c" }, { { " @x", -2 } }), "'=A1,\"b,c\"\n' @x,-2\n")
end)
