-- Bus lines: timetables, boarding, journeys, and what edits do to them.
local transit = require("transit")

local map = byway.map

local log = {}
for _, name in ipairs({ "boarded", "alighted", "stranded" }) do
  byway.on("passenger_" .. name, function(event)
    event.name, event.time = name, byway.time()
    table.insert(log, event)
  end)
end

local function events(name)
  local found = {}
  for _, event in ipairs(log) do
    found[#found + 1] = event.name == name and event or nil
  end
  return found
end

-- Three roads of 200 m in a row, with a stop in the middle of each.
local function three_stops(options)
  local roads, west = {}, map.node(0, 0, { edge = true })
  options.stops = {}
  for index = 1, 3 do
    local east = map.node(200 * index, 0, { edge = index == 3 })
    roads[index], west = map.road(west, east), east
    options.stops[index] = { road = roads[index] }
  end
  local line = transit.line(options)
  return line, transit.describe(line).stops, roads
end

local function run_until_count(sim, name, count, seconds)
  sim.run_until(function()
    return #events(name) >= count
  end, seconds, name)
end

byway.test("buses leave both ends at the line's frequency", function(sim)
  three_stops({ every = 60 })
  sim.run(290)
  sim.equal(byway.traffic.totals().spawned, 2 * 5)
end)

byway.test("a passenger is carried to the stop asked for, about when the journey said", function(sim)
  local line, stops = three_stops({ every = 200 })
  local journey = transit.journey(100, -30, 500, -30)
  sim.equal({ journey.line, journey.board, journey.alight, journey.wait }, { line, stops[1], stops[3], 100 })
  sim.near(journey.walk, 2 * 26 * 1.3 / 1.34, 3)
  sim.equal(transit.journey(500, 30, 100, 30).board, stops[4])
  sim.equal(transit.journey(100, 2000, 500, 0), nil)
  sim.equal(transit.wait(stops[3], stops[1]), nil)
  local ticket = transit.wait(journey.board, journey.alight, { who = 7 })
  run_until_count(sim, "boarded", 1, 30)
  sim.equal(transit.passenger(ticket).state, "riding")
  run_until_count(sim, "alighted", 1, 120)
  local off = events("alighted")[1]
  sim.equal({ off.tag, off.stop, transit.describe(line).carried }, { { who = 7 }, stops[3], 1 })
  sim.near(events("boarded")[1].vehicle.x, 500, 5)
  sim.below(off.y, -3.2, "the stop is beyond the right-hand kerb")
  sim.near(off.time - events("boarded")[1].time, journey.ride, "35%")
end)

byway.test("a bus dwells for each passenger, and leaves behind those it has no room for", function(sim)
  local _, stops = three_stops({ every = 300, one_way = true })
  for person = 1, 90 do
    transit.wait(stops[2], stops[3], person)
  end
  run_until_count(sim, "boarded", 1, 60)
  local bus, arrived = events("boarded")[1].vehicle, byway.time()
  sim.run_until(function()
    return not bus.at_stop
  end, 200)
  sim.near(byway.time() - arrived, 5 + 80 * 3 / 2, 1)
  sim.equal({ #events("boarded"), events("boarded")[80].tag, transit.stop(stops[2]).waiting }, { 80, 80, 10 })
  run_until_count(sim, "alighted", 90, 400)
end)

byway.test("removing a line strands all its passengers, once each", function(sim)
  local line, stops = three_stops({})
  transit.wait(stops[1], stops[3], "rides")
  transit.wait(stops[2], stops[3], "waits")
  sim.run(20)
  transit.remove(line)
  sim.run(2)
  sim.equal({ #events("stranded"), #byway.traffic.vehicles(), transit.lines() }, { 2, 0, {} })
  sim.equal(transit.stop(stops[1]), nil)
end)

byway.test("a line keeps its stops when a road is split under its bus", function(sim)
  local _, stops, roads = three_stops({})
  transit.wait(stops[1], stops[2])
  transit.wait(stops[2], stops[3])
  sim.run(3)
  map.split(roads[2], 0.25)
  run_until_count(sim, "alighted", 2, 120)
end)

byway.test("a stop goes with its road, and comes back with an undo", function(sim)
  local line, stops, roads = three_stops({ every = 60 })
  transit.wait(stops[1], stops[3], "rides")
  transit.wait(stops[2], stops[3], "waits")
  sim.run(12)
  map.remove(roads[3])
  run_until_count(sim, "stranded", 2, 60)
  sim.equal(#transit.describe(line).stops, 4)
  map.undo()
  sim.run(1)
  sim.equal(transit.describe(line).stops, stops)
  transit.wait(stops[1], stops[3])
  run_until_count(sim, "alighted", 1, 200)
end)

byway.test("a line that is cut in two waits until it is mended", function(sim)
  local line, _, roads = three_stops({ every = 60 })
  sim.run(1)
  map.remove(roads[2])
  sim.run(1)
  sim.equal(transit.describe(line).problem, "no way that a bus can take leads to stop 3")
  sim.equal(transit.journey(100, 0, 500, 0), nil)
  map.undo()
  sim.run(1)
  sim.equal(transit.describe(line).problem, nil)
end)

byway.test("passengers ride on in a saved world", function(sim)
  local _, stops = three_stops({})
  transit.wait(stops[1], stops[3])
  sim.run(20)
  local save = sim.save()
  sim.run(80)
  local hash = sim.hash()
  sim.load(save)
  sim.run(80)
  sim.equal({ sim.hash(), #events("alighted") }, { hash, 2 })
end)

byway.test("lines end with the rest of the demand", function(sim)
  three_stops({ every = 20 })
  byway.traffic.clear()
  sim.run(50)
  sim.equal(byway.traffic.totals().spawned, 0)
end)

byway.test("the tool makes a line from clicks, and each change can be undone in order", function(sim)
  local road = map.road(map.node(-200, 0), map.node(200, 0))
  map.road(map.node(-200, 60), map.node(200, 60), { profile = "tramway" })
  sim.run(1)
  sim.press("shift+l")
  for _, x in ipairs({ -100, 0, 100, 100 }) do
    sim.click({ x, 0 })
  end
  sim.equal({ #transit.describe(1).stops, transit.describe(1).every }, { 6, 180 })
  map.change(road, { name = "Bus Street" })
  sim.click("Bus")
  sim.click("Tram")
  sim.click({ -100, 0 })
  assert(sim.sees("A tram cannot go there"))
  sim.click({ -100, 60 })
  sim.click({ 100, 60 })
  sim.click("Finish the line")
  sim.run(5)
  sim.equal(#transit.describe(2).vehicles, 2)
  sim.click({ "Leaves every", 1 })
  sim.equal(transit.describe(2).every, 1800)
  sim.click("Remove the line")
  local function after(key)
    sim.press(key)
    sim.run(1)
    return { #transit.lines(), road.name }
  end
  sim.equal(after("ctrl+z"), { 2, "Bus Street" })
  after("ctrl+z")
  sim.equal(transit.describe(2).every, 180)
  sim.equal({ after("ctrl+z"), after("ctrl+z"), after("ctrl+z") }, { { 1, "Bus Street" }, { 1 }, { 0 } })
  sim.equal({ after("ctrl+y"), after("ctrl+y"), after("ctrl+y") }, { { 1 }, { 1, "Bus Street" }, { 2, "Bus Street" } })
  sim.load(sim.save())
  sim.equal(#transit.describe(2).vehicles, 2)
end)

byway.test("lines and strokes of paint are undone and redone in the order in which they were made", function(sim)
  map.road(map.node(-200, 0), map.node(200, 0))
  sim.run(1)
  local function paint(y)
    byway.ground.paint({ { 0, y }, { 20, y } }, { layer = "earth", width = 4 })
  end
  local function after(key)
    sim.press(key)
    local painted = byway.ground.history()
    return ("%d lines, %d strokes"):format(#transit.lines(), painted and painted.number or 0)
  end
  paint(30)
  sim.press("shift+l")
  for _, x in ipairs({ -100, 100, 100 }) do
    sim.click({ x, 0 })
  end
  paint(60)
  sim.equal(after("ctrl+z"), "1 lines, 1 strokes")
  sim.equal(after("ctrl+z"), "0 lines, 1 strokes")
  sim.equal(after("ctrl+z"), "0 lines, 0 strokes")
  sim.equal(after("ctrl+y"), "0 lines, 1 strokes")
  sim.equal(after("ctrl+y"), "1 lines, 1 strokes")
  sim.equal(after("ctrl+y"), "1 lines, 2 strokes")
end)

byway.test("a line that cannot be made says why", function(sim)
  local _, _, roads = three_stops({})
  local function fails(options, text)
    sim.fails(function()
      transit.line(options)
    end, text)
  end
  fails({ stops = { { road = roads[1] } } }, "from 2 to 24")
  fails({ stops = { { road = roads[1] }, { x = 0, y = 900 } } }, "stop 2 is on no way")
  fails({ stops = { { road = roads[1] }, { road = roads[2] } }, every = 0 }, "'every'")
  for field, value in pairs({ name = 7, colour = "red", start = "soon" }) do
    fails({ stops = { { road = roads[1] }, { road = roads[2] } }, [field] = value }, ("'%s' must"):format(field))
  end
end)
