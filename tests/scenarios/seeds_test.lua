local layouts = require("study.layouts")

local function feed(sim, seed, rule)
  sim.reset(seed)
  layouts.feed(layouts.cross({ rule = rule }), { east = 400, north = 200, west = 400, south = 200 }, 0.2)
end

byway.test("one seed gives one hash, and another seed another", function(sim)
  local function hash(seed)
    feed(sim, seed, "signals")
    sim.run(120)
    return sim.hash()
  end
  assert(hash(1) == hash(1) and hash(1) ~= hash(2))
end)

byway.test("one seed gives the same arrivals and the same drivers in every design", function(sim)
  local function arrivals(seed, rule)
    feed(sim, seed, rule)
    local lines = {}
    sim.run(120, function()
      for _, car in ipairs(byway.traffic.vehicles()) do
        lines[car.id] = lines[car.id] or ("%.1f %.0f %.0f %f"):format(car.started, car.x, car.y, car.driver.headway)
      end
    end)
    return table.concat(lines, "\n", 1, 25)
  end
  local at_signals = arrivals(7, "signals")
  assert(at_signals == arrivals(7, "roundabout") and at_signals == arrivals(7, "all_way_stop"))
  assert(at_signals ~= arrivals(8, "signals"))
end)
