local stats, traffic = byway.stats, byway.traffic

for _, world in ipairs({ "ring", "crossroads", "roundabout", "onramp", "green_wave", "grid" }) do
  byway.test(("the world %s opens busy and keeps moving"):format(world), function(sim)
    sim.open(world)
    sim.run(0)
    assert(traffic.totals().on_road > 0)
    sim.run(180)
    local totals = traffic.totals()
    assert(totals.removed + totals.diverted == 0 and totals.longest_wait < 90 and totals.mean_speed > 2)
  end)
end

for _, world in ipairs({ "swing", "cycle_city", "saigon", "country_lane", "parked_street", "tractor" }) do
  byway.test(("the world %s keeps moving, and nothing is touched"):format(world), function(sim)
    sim.open(world)
    sim.run(90)
    local totals = traffic.totals()
    assert(totals.removed + totals.collisions == 0 and totals.mean_speed > 2)
  end)
end

byway.test("the ring shows its jam within a minute, whatever the seed", function(sim)
  for seed = 1, 5 do
    sim.reset(seed)
    sim.open("ring")
    sim.run(10)
    sim.run_until(function()
      local slowest, fastest = math.huge, 0
      for _, car in ipairs(traffic.vehicles()) do
        slowest, fastest = math.min(slowest, car.speed), math.max(fastest, car.speed)
      end
      return slowest < 0.5 and fastest > 5
    end, 50)
  end
end)

byway.test("the green wave halves the delay of those who ride it", function(sim)
  sim.open("green_wave")
  stats.start({ warmup = 120 })
  sim.run(720)
  local delays = {}
  for _, row in ipairs(stats.trips()) do
    delays[row.name] = row.delay
  end
  assert(delays.eastbound < delays.westbound / 2, ("%.0f s against %.0f s"):format(delays.eastbound, delays.westbound))
end)

byway.test("the town is the same each time that it is built, and nothing overhangs a street by a metre", function(sim)
  local map = byway.map
  sim.open("town")
  local first = map.fingerprint()
  sim.reset()
  sim.open("town")
  sim.equal(map.fingerprint(), first)
  for _, road in ipairs(map.roads()) do
    sim.equal(map.clear(road, -1), 0, road.name)
  end
end)
