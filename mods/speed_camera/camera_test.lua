local map, traffic = byway.map, byway.traffic

byway.define.vehicle("racer", { extends = "car", params = { speed_factor = 1.3 } })

byway.test("a camera that the player places catches a speeding driver once, and nobody else", function(sim)
  local west, east = map.node(0, 0), map.node(600, 0)
  map.road(west, east, { name = "High Street" })
  sim.click("Speed camera")
  sim.click({ 400, 0 })
  local racer = traffic.spawn({ from = west, to = east, kind = "racer" })
  traffic.spawn({ from = west, to = east, start = 5 })
  local caught = {}
  byway.on("speed_camera:caught", function(event)
    table.insert(caught, event.vehicle)
  end)
  sim.run(60)
  sim.equal(caught, { racer })
  assert(sim.sees("1 caught") and sim.sees("65 km/h"))
end, { settings = { variety = 0 } })

byway.test("a second click takes the camera away", function(sim)
  map.road(map.node(0, 0), map.node(600, 0))
  sim.click("Speed camera")
  sim.click({ 400, 0 })
  sim.equal(#byway.ecs.query("speed_camera:camera"), 1)
  sim.click({ 200, 0 })
  sim.equal(byway.ecs.query("speed_camera:camera"), {})
end)
