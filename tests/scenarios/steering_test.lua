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
