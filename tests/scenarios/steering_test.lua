-- What scripts can do to routes and to single vehicles.
local map, routing, traffic = byway.map, byway.routing, byway.traffic

-- A fork, whose straight way is 400 m long and whose other is about 100 m longer.
local function fork()
  local west, near, far, east = map.node(-200, 0), map.node(0, 0), map.node(400, 0), map.node(600, 0)
  local roads = { first = map.road(west, near), last = map.road(far, east), direct = map.road(near, far) }
  roads.round = map.road(near, far, { through = { { 0, 60 }, { 400, 60 } } })
  return west, east, roads
end

local function roads_taken()
  local taken = {}
  byway.on("vehicle_entered", function(event)
    taken[event.vehicle] = taken[event.vehicle] or event.lane.road
  end)
  return taken
end

byway.test("a cost turns a route aside once it outweighs the detour", function(sim)
  local west, east, roads = fork()
  routing.set_cost(roads.direct, 2)
  sim.equal(routing.find(west, east), { roads.first, roads.direct, roads.last })
  routing.set_cost(roads.direct, 60)
  sim.equal(routing.find(west, east), { roads.first, roads.round, roads.last })
  routing.set_cost(roads.direct, 0)
  sim.equal(routing.find(west, east)[2], roads.direct)
  sim.equal(routing.find(west, map.road(map.node(0, 500), map.node(100, 500))), nil)
end)

byway.test("a cost binds only the groups that it names", function(sim)
  local west, east, roads = fork()
  routing.set_cost(roads.direct, 300, { "motor" })
  sim.equal({ routing.cost(roads.direct, "motor"), routing.cost(roads.direct, "bus") }, { 300, 0 })
  local taken = roads_taken()
  local car = traffic.spawn({ from = west, to = east })
  local bus = traffic.spawn({ from = west, to = east, kind = "bus" })
  sim.run(60)
  sim.equal({ taken[car], taken[bus] }, { roads.round, roads.direct })
end)

byway.test("a vehicle on its way heeds a new cost only when it is asked to", function(sim)
  local west, east, roads = fork()
  local taken = roads_taken()
  local first, second = traffic.spawn({ from = west, to = east }), traffic.spawn({ from = west, to = east })
  sim.run(5)
  routing.set_cost(roads.direct, 300)
  assert(second:reroute())
  sim.run(90)
  sim.equal({ taken[first], taken[second], second.arrived }, { roads.direct, roads.round, true })
  sim.equal(second:reroute(), false)
end)

byway.test("a vehicle can be sent somewhere else, but not where no way leads", function(sim)
  local west, east, roads = fork()
  local island = map.road(map.node(0, 500), map.node(100, 500))
  local car = traffic.spawn({ from = west, to = east })
  sim.run(3)
  sim.equal({ car:reroute(island), car:reroute({ road = roads.round }) }, { false, true })
  local x, y
  sim.run(90, function()
    x, y = car.x or x, car.y or y
  end)
  assert(car.arrived)
  sim.near(x, 200, 10)
  sim.near(y, 60, 5)
end)

byway.test("a tuned driver keeps its params through new definitions and a save, and others keep theirs", function(sim)
  local west, east = fork()
  local slow, other = traffic.spawn({ from = west, to = east, start = 4 }), traffic.spawn({ from = west, to = east })
  slow:tune({ speed_factor = 0.3 })
  sim.run(10)
  slow:tune({ note = "mine" })
  byway.define.driver("idm", { extends = "idm" })
  sim.load(sim.save())
  sim.run(15)
  sim.near(slow.speed, 0.3 * 50 / 3.6, 0.1)
  sim.equal({ slow.driver.note, other.driver.note }, { "mine" })
  sim.above(other.speed, 10)
  sim.fails(function()
    slow:tune({ headway = "long" })
  end, "'headway' must be a number")
end)

byway.test("vehicles can be removed and rerouted at any moment, and the rest drive on", function(sim)
  sim.open("town")
  local roads, removed, finished = map.roads(), 0, 0
  byway.on("vehicle_finished", function(event)
    finished = finished + (event.vehicle.state == "diverted" and 1 or 0)
  end)
  byway.every(0.2, function()
    local vehicles = traffic.vehicles()
    local road = roads[math.random(#roads)]
    routing.set_cost(road, math.random(0, 50))
    vehicles[math.random(#vehicles)]:reroute(road)
    removed = removed + (vehicles[math.random(#vehicles)]:remove() and 1 or 0)
  end)
  sim.run(15.1)
  sim.equal({ removed, finished, traffic.totals().removed }, { 75, 75, 0 })
  local hash = sim.hash()
  sim.load(sim.save())
  sim.equal(sim.hash(), hash)
end)
