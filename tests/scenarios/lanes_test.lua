local layouts = require("study.layouts")
local watch = require("watch")

local define, map, traffic = byway.define, byway.map, byway.traffic

byway.test("a car passes a slow vehicle and goes back to the kerb", function(sim)
  define.vehicle("float", { extends = "van", top_speed = 5, params = { politeness = 0 } })
  local _, from, to = watch.straight(900, { profile = "avenue" })
  local float = traffic.spawn({ kind = "float", from = from, to = to })
  local car = traffic.spawn({ from = from, to = to, start = 25 })
  sim.run(26)
  local kerb_lane = float.lane
  assert(car.lane == kerb_lane)
  sim.run(50)
  assert(car.x > float.x + 100 and car.lane == kerb_lane and car.delay < 3)
end)

byway.test("those who turn get into the lane for it", function(sim)
  local cross = layouts.cross({ rule = "signals", main = "avenue" })
  local lanes, seen = watch.turn(cross, "west", "east").from.entries, {}
  layouts.feed(cross, { west = 1100 }, 0.3, 240)
  sim.run(240, function()
    for _, vehicle in ipairs(traffic.vehicles()) do
      local turn = vehicle.turn
      if turn and turn.direction ~= "straight" then
        assert(turn.entry == lanes[turn.direction == "right" and 1 or 2])
        seen[turn.direction] = true
      end
    end
  end)
  assert(watch.drain(sim, 120).diverted == 0 and seen.left and seen.right)
end)

byway.test("a car from a side road crosses two lanes to turn off on the other side", function(sim)
  local first, second = map.node(0, 0), map.node(200, 0)
  local west, east = map.node(-150, 0, { edge = true }), map.node(350, 0, { edge = true })
  local south, north = map.node(0, -80, { edge = true }), map.node(200, 80, { edge = true })
  map.road(west, first, { profile = "avenue" })
  map.road(first, second, { profile = "avenue" })
  map.road(second, east, { profile = "avenue" })
  map.road(south, first)
  map.road(second, north)
  traffic.flow({ from = west, to = east, per_hour = 1200, stop = 90 })
  local car = traffic.spawn({ from = south, to = north, start = 20 })
  sim.run(90)
  watch.drain(sim, 60)
  assert(car.distance < 400, "it missed its turn")
end)

byway.test("where a lane ends, its traffic is let into the other", function(sim)
  local west, middle, east = map.node(-300, 0, { edge = true }), map.node(0, 0), map.node(200, 0, { edge = true })
  map.road(west, middle, { profile = "avenue" })
  map.road(middle, east)
  traffic.flow({ from = west, to = east, per_hour = 2200, stop = 200 })
  sim.run(200)
  assert(watch.drain(sim, 200).longest_wait < 30)
end)

byway.test("bicycles keep to the cycle lane, and cars pass them unhindered", function(sim)
  local _, from, to = watch.straight(400, { profile = "high_street" })
  local bicycle = traffic.spawn({ kind = "bicycle", from = from, to = to })
  local car = traffic.spawn({ from = from, to = to, start = 10 })
  watch.slowest(sim, car, 60)
  assert(not bicycle.lane:allows("motor") and car.delay < 0.5)
end)

byway.test("a trip goes by way of the roads that it lists, though there is a short cut", function(sim)
  local west, fork, join, east = map.node(-100, 0), map.node(0, 0), map.node(100, 0), map.node(200, 0)
  map.road(west, fork)
  map.road(fork, join)
  map.road(join, east)
  local detour = map.road(join, fork, { through = { { 100, 100 }, { 0, 100 } } })
  local car = traffic.spawn({ from = west, to = east, via = { detour } })
  watch.drain(sim, 90)
  sim.near(car.distance, 500, 50, "the distance")
end)
