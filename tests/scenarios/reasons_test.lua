local layouts = require("study.layouts")
local watch = require("watch")

local define, map, traffic = byway.define, byway.map, byway.traffic
local send = watch.send

define.junction("barrier", {
  admit = function()
    return false
  end,
})

byway.test("the first at a red light waits for the signal, and the second for the first", function(sim)
  local cross = layouts.cross({ rule = "signals", params = { plan = "fixed", green = 60 }, length = 100 })
  local first, second = send(cross, "south", "north"), send(cross, "south", "north", 3)
  watch.until_standing(sim, second, 40)
  assert(first.reason == "signal" and second.reason == "leader" and second.waits_for == first)
end)

byway.test("a car on a side road names the one that it gives way to", function(sim)
  local cross = layouts.cross({ rule = "priority", length = 100 })
  watch.stream(cross, "west", "east", 1500)
  local car = send(cross, "south", "north", 10)
  watch.until_standing(sim, car, 40)
  assert(car.reason == "priority" and car.waits_for.y > -3 and car.waits_for.x < 10)
end)

byway.test("a car that a rule refuses says so", function(sim)
  local car = send(layouts.cross({ rule = "barrier", length = 100 }), "south", "north")
  watch.until_standing(sim, car, 40)
  assert(car.reason == "rule")
end)

byway.test("with no room beyond a junction a car waits before it, and cross traffic passes", function(sim)
  local cross = layouts.cross({ length = 60 })
  local beyond = map.node(160, 0, { edge = true })
  map.road(cross.ends.east, beyond)
  map.road(cross.ends.east, map.node(60, 50, { edge = true }))
  map.junction(cross.ends.east, "barrier")
  traffic.flow({ from = cross.ends.west, to = beyond, per_hour = 1500, even = true })
  local crossing, reasons = send(cross, "south", "north", 50), {}
  sim.run(80)
  for _, car in ipairs(traffic.vehicles()) do
    assert(car.lane and car.reason, "a car stands in the junction, or for no reason")
    reasons[car.reason] = car
  end
  assert(reasons.room.x < 0 and crossing.arrived and crossing.time_standing == 0)
end)

byway.test("a car on an open road waits for nothing", function(sim)
  local car = send(layouts.cross({}), "west", "east")
  sim.run(30, function()
    assert(car.reason == nil and car.waits_for == nil)
  end)
end)
