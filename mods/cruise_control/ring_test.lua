-- The slowest and the fastest speed on the ring in its fifth minute.
local function speeds(sim)
  local slowest, fastest = math.huge, 0
  sim.open("ring")
  sim.run(240)
  sim.run(60, function()
    for _, car in ipairs(byway.traffic.vehicles()) do
      slowest, fastest = math.min(slowest, car.speed), math.max(fastest, car.speed)
    end
  end)
  return slowest, fastest
end

byway.test("without it, the ring stops and goes", function(sim)
  local slowest, fastest = speeds(sim)
  sim.below(slowest, 0.1, "the slowest speed")
  sim.above(fastest, 7, "the fastest speed")
end, { settings = { share = 0 } })

byway.test("with it, all drive at the one speed that their gaps allow", function(sim)
  local slowest, fastest = speeds(sim)
  local spare_gap, headway = 230 / 22 - 4.5 - 2, 1
  sim.near(slowest, spare_gap / headway, 0.1, "the slowest speed")
  sim.near(fastest, spare_gap / headway, 0.1, "the fastest speed")
end)
