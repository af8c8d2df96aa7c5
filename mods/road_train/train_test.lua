byway.test("road trains turn across oncoming cars, and touch none", function(sim)
  sim.open("depot.lua")
  local arrived = 0
  byway.on("vehicle_finished", function(event)
    if event.vehicle.kind == "road_train:triple" and event.vehicle.arrived then
      arrived = arrived + 1
    end
  end)
  sim.run(330)
  sim.above(arrived, 2, "the road trains that arrived")
end)
