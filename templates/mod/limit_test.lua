-- `byway test` with this folder runs these, each in an empty world that has the mod.
local map, traffic = byway.map, byway.traffic

byway.test("a car keeps to the limit, and its trip is counted", function(sim)
  local west, east = map.node(0, 0), map.node(500, 0)
  map.road(west, east)
  local car = traffic.spawn({ from = west, to = east })
  sim.run(30)
  sim.near(car.speed, 30 / 3.6, 0.1, "the speed")
  sim.run(60)
  sim.equal(byway.storage.trips, 1, "the trips")
end)
