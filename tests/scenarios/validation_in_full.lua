-- The studies of docs/validation.md, ten hours each. Its name keeps it out of the usual run of this folder.
local measure = require("measure")

local TEN_HOURS = 36000

local function compare(sim, what, measured, published, tolerance)
  print(("%-48s %8.2f %8.2f %+6.1f%%"):format(what, measured, published, 100 * (measured / published - 1)))
  sim.near(measured, published, tolerance or 0.2 * published, what)
end

byway.test("saturation flow and lost time", function(sim)
  local flow, lost_time = measure.discharge(sim, 100)
  compare(sim, "saturation flow", flow, 1900, 100)
  assert(flow <= 1900)
  compare(sim, "lost time", lost_time, 2, 0.5)
end)

byway.test("Webster's delay", function(sim)
  local delay, webster, green = measure.signal_delay(sim, TEN_HOURS, 50)
  compare(sim, ("delay, with %.1f s of effective green"):format(green), delay, webster)
end)

byway.test("roundabout capacity", function(sim)
  for _, circulating in ipairs({ 0, 300, 600, 900 }) do
    sim.reset()
    local capacity, published, passing = measure.roundabout_entry(sim, circulating, TEN_HOURS)
    compare(sim, ("roundabout, %.0f circulating"):format(passing), capacity, published)
  end
end)

byway.test("minor road capacity", function(sim)
  for _, main in ipairs({ 200, 600, 1000 }) do
    sim.reset()
    local capacity, published, passing = measure.minor_road(sim, main, TEN_HOURS)
    compare(sim, ("minor road, %.0f on the main road"):format(passing), capacity, published)
  end
end)

byway.test("the ring's backward wave", function(sim)
  compare(sim, "wave speed", measure.ring_wave(sim), -20, 5)
end)
