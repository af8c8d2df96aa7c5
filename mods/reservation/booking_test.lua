local traffic = byway.traffic

byway.test("of two who arrive together, one books and the other gives way", function(sim)
  local cross = require("study.layouts").cross({ rule = "reservation:junction" })
  local first = traffic.spawn({ from = cross.ends.west, to = cross.ends.east })
  local second = traffic.spawn({ from = cross.ends.south, to = cross.ends.north })
  local bookings = assert(cross.centre.junction).state.bookings
  sim.run_until(function()
    return bookings[first] and bookings[second]
  end, 60, "both have asked")
  sim.equal({ bookings[first].granted, bookings[second].granted }, { true, false })
  sim.run(60)
  sim.below(first.delay, 0.5, "the first one's delay")
  sim.between(second.delay, 0.5, 10, "the second one's delay")
end, { settings = { variety = 0 } })

byway.test("light traffic loses less time than at signals", function(sim)
  local trial = { seconds = 600, settings = { main_flow = 250, side_flow = 150 } }
  local with = sim.measure("crossroads", trial)
  trial.mods = false
  sim.below(with.delay, 0.6 * sim.measure("crossroads", trial).delay, "the delay")
end)

byway.test("a side road gets its turn against a steady stream", function(sim)
  local ends = require("study.layouts").cross({ rule = "reservation:junction" }).ends
  traffic.flow({ from = ends.west, to = ends.east, per_hour = 1700, even = true })
  traffic.flow({ from = ends.south, to = ends.north, per_hour = 100, start = 30 })
  sim.run(300)
  sim.below(traffic.totals().longest_wait, 20, "the longest wait")
end)
