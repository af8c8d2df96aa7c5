local map = byway.map

byway.test("a meter lets a queue through at its rate", function(sim)
  local foot, meter, top = map.node(0, 0), map.node(150, 0), map.node(300, 0)
  map.road(foot, meter)
  local detector = byway.stats.detector({ road = map.road(meter, top), before_end = 50 })
  map.junction(meter, "ramp_meter:meter", { per_hour = 360 })
  byway.traffic.flow({ from = foot, to = top, per_hour = 900, even = true })
  sim.run(200)
  local passages = detector.passages
  sim.near((passages[15].time - passages[5].time) / 10, 3600 / 360, 0.3, "the headway")
end)
