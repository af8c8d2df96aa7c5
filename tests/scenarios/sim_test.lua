-- What `sim` offers to tests.
local watch = require("watch")

byway.test("comparisons pass what is right and name what is wrong", function(sim)
  sim.near(104, 100, "5%")
  sim.below(1, 2)
  sim.above(2, 1)
  sim.between(2, 2, 3)
  sim.equal({ a = { 1, 2 } }, { a = { 1, 2.0 } })
  watch.refused("the flow is 106, not within 5 of 100", sim.near, 106, 100, "5%", "the flow")
  watch.refused("the value is nil, not within 1 of 0", sim.near, nil, 0, 1)
  watch.refused("not within 1 of 0", sim.near, 0 / 0, 0, 1)
  watch.refused("such as", sim.near, 1, 1, "5")
  watch.refused("the value is 2, not below 2", sim.below, 2, 2)
  watch.refused("the value is 2, not above 2", sim.above, 2, 2)
  watch.refused("the value is 4, not from 2 to 3", sim.between, 4, 2, 3)
  watch.refused('the value.a[2] is "2", not 2', sim.equal, { a = { 1, "2" } }, { a = { 1, 2 } })
  watch.refused("the value.extra is true, not nil", sim.equal, { extra = true }, {})
  local one, other = {}, {}
  one.self, other.self = one, other
  watch.refused("hold themselves", sim.equal, one, other)
end)

byway.test("an action that should fail must, and in the right words", function(sim)
  assert(sim.fails(error):find("nil"))
  watch.refused("is success, not an error", sim.fails, byway.time)
  watch.refused("not an error with 'road' in it", sim.fails, byway.map.node, "road")
end)

byway.test("a standing condition is checked after every step of its own world", function(sim)
  sim.always(function()
    return byway.time() < 2.45, byway.time()
  end, "it is early")
  sim.run(2)
  watch.refused("this no longer holds: it is early (2.5)", sim.run, 10)
  sim.equal(byway.time(), 2.5)
  sim.reset()
  sim.run(3)
end)

byway.test("a standing condition that gives nothing may assert for itself", function(sim)
  sim.always(function()
    sim.below(byway.time(), 1, "the time")
  end)
  watch.refused("the time is 1, not below 1", sim.run, 2)
end)

byway.test("a test's settings reach the game and the world", function(sim)
  sim.open("crossroads")
  sim.equal(byway.map.driving_side(), "left")
  local kinds = {}
  for _, node in ipairs(byway.map.nodes()) do
    kinds[node.junction.kind] = true
  end
  assert(kinds.roundabout and not kinds.signals)
end, { settings = { driving_side = "left", rule = "roundabout" } })

byway.test("a world measured apart is the world that is run here", function(sim)
  local apart = sim.measure("green_wave", { seconds = 40, warmup = 10, seed = 3 })
  sim.equal(byway.time(), 0)
  sim.reset(3)
  sim.open("green_wave")
  byway.stats.start({ warmup = 10 })
  sim.run(40)
  sim.equal(apart.hash, sim.hash())
  sim.equal(apart.totals, byway.traffic.totals())
  sim.equal(apart.trips, byway.stats.trips())
  sim.equal(apart.flows.eastbound.flow, 1)
end)

byway.test("two designs are compared on the same seeds", function(sim)
  local saving = sim.over_seeds(3, function()
    local function delay(rule)
      return sim.measure("crossroads", { seconds = 150, settings = { rule = rule, main_flow = 200 } }).delay
    end
    return delay("all_way_stop") - delay("priority")
  end)
  sim.above(saving.min, 0, "what priority saves")
  assert(saving.min < saving.max, "the seeds are all alike")
end)

byway.test("a spread is that of the textbook", function(sim)
  local values = { 2, 4, 4, 4, 5, 5, 7, 9 }
  local first = sim.seed()
  local spread = sim.over_seeds(#values, function(seed)
    sim.equal(sim.seed(), seed)
    return values[seed - first + 1]
  end)
  sim.equal({ spread.values, spread.min, spread.max }, { values, 2, 9 })
  sim.near(spread.mean, 5, 1e-9)
  sim.near(spread.deviation, math.sqrt(32 / 7), 1e-9)
  sim.near(spread.error, math.sqrt(4 / 7), 1e-9)
end)
