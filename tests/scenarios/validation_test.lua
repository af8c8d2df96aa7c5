-- The stock car against published figures. tests/soak/validation.sh makes the same studies at full length.
local measure = require("measure")

byway.test("a queue leaves a signal at 1,800 to 1,900 an hour, and loses 2 s in starting", function(sim)
  local flow, lost_time = measure.discharge(sim, 20)
  sim.near(flow, 1850, 50, "the saturation flow")
  sim.near(lost_time, 2, 0.5, "the lost time")
end)

byway.test("delay at a fixed signal is within 20% of Webster's", function(sim)
  local delay, webster = measure.signal_delay(sim, 3 * 3600, 8)
  sim.near(delay, webster, 0.2 * webster, "the delay")
end)

byway.test("Webster's formula, as these tests have it, gives the worked value", function(sim)
  sim.near(measure.webster_formula(60, 27, 600, 1800), 17.61, 0.01)
end)

for _, circulating in ipairs({ 0, 300, 600, 900 }) do
  byway.test(
    ("a roundabout's capacity with %d circulating is within 20%% of the HCM's"):format(circulating),
    function(sim)
      local capacity, published = measure.roundabout_entry(sim, circulating, circulating > 0 and 2400 or 300)
      sim.near(capacity, published, 0.2 * published, "the capacity")
    end
  )
end

for _, main in ipairs({ 200, 600, 1000 }) do
  byway.test(("a minor road's capacity against %d an hour is within 20%% of the HCM's"):format(main), function(sim)
    local capacity, published = measure.minor_road(sim, main, 2400)
    sim.near(capacity, published, 0.2 * published, "the capacity")
  end)
end

byway.test("on Sugiyama's ring a jam forms by itself and travels backwards at 20 km/h", function(sim)
  local wave, slowest = measure.ring_wave(sim)
  sim.near(wave, -20, 5, "the wave's speed")
  assert(slowest < 0.5, "nobody stops")
end)
