-- Situations that users of other simulators have seen go wrong.
local layouts = require("study.layouts")
local watch = require("watch")

local define, map, traffic = byway.define, byway.map, byway.traffic

local OVERLOAD = { east = 900, north = 900, west = 900, south = 900 }

-- Twenty minutes of overload: somebody gets through in every minute, and then it empties.
local function keeps_turning(sim, cross)
  layouts.feed(cross, OVERLOAD, 1 / 3)
  sim.run(30)
  for _ = 1, 20 do
    local before = traffic.totals().arrived
    sim.run(60)
    assert(traffic.totals().arrived > before + 5, "it has all but locked")
  end
  assert(traffic.totals().waiting > 0, "the demand was not above capacity")
  traffic.clear()
  watch.drain(sim, 200)
end

byway.test("an overloaded small roundabout keeps turning, and empties", function(sim)
  keeps_turning(sim, layouts.cross({ rule = "roundabout", params = { radius = 9 }, length = 80 }))
end)

byway.test("an overloaded roundabout drawn as a ring of roads keeps turning, and empties", function(sim)
  local cross, ring = { ends = {} }, {}
  for index, point in ipairs(watch.POINTS) do
    local x, y = math.cos((index - 1) * math.pi / 2), math.sin((index - 1) * math.pi / 2)
    ring[index], cross.ends[point] = map.node(16 * x, 16 * y), map.node(90 * x, 90 * y, { edge = true })
    map.road(cross.ends[point], ring[index])
    map.junction(ring[index], "roundabout_entry")
  end
  for index, node in ipairs(ring) do
    local next_node = ring[index % 4 + 1]
    local via = { node.x + next_node.x, node.y + next_node.y }
    map.road(node, next_node, { profile = "one_way", role = "roundabout", via = via })
  end
  keeps_turning(sim, cross)
end)

byway.test("of four cars that each give way to the next, one soon goes, then the rest", function(sim)
  watch.clones()
  local cross = layouts.cross({ rule = "give_way_right", length = 100 })
  for index, from in ipairs(watch.POINTS) do
    watch.send(cross, from, watch.POINTS[(index + 1) % 4 + 1])
  end
  local totals = watch.drain(sim, 45)
  assert(totals.arrived == 4 and totals.longest_wait < 15)
end)

byway.test("opposing left-turners at two junctions 12 m apart do not lock", function(sim)
  local left, right = map.node(-6, 0), map.node(6, 0)
  local west, east = map.node(-120, 0, { edge = true }), map.node(120, 0, { edge = true })
  local north, south = map.node(6, 120, { edge = true }), map.node(-6, -120, { edge = true })
  for _, ends in ipairs({ { west, left }, { left, right }, { right, east }, { north, right }, { south, left } }) do
    map.road(ends[1], ends[2])
  end
  for _, trip in ipairs({ { west, north }, { east, south }, { north, west }, { south, east } }) do
    traffic.flow({ from = trip[1], to = trip[2], per_hour = 600, stop = 180, even = true })
  end
  sim.run(180)
  assert(watch.drain(sim, 500).arrived == 120)
end)

byway.test("restrictions of an unknown kind or with a missing member are counted and skipped", function(sim)
  local skipped = 0
  for reason, count in pairs(map.import("data/crossroads.osm").skipped) do
    assert(reason:find("restriction"), reason)
    skipped = skipped + count
  end
  assert(skipped == 2)
  local nodes = {}
  for _, node in ipairs(map.nodes()) do
    nodes[node.osm_id] = node
  end
  traffic.spawn({ from = nodes[4], to = nodes[3] })
  watch.drain(sim, 60)
  watch.refused("no way", traffic.spawn, { from = nodes[5], to = nodes[4] })
end)

byway.test("a hand-written turn to a lane that does not exist is an error with file and line", function(sim)
  define.junction("by_hand", {
    build = function(junction)
      junction:connect(junction.arms[1].entries[1], junction.arms[2].exits[2])
    end,
  })
  sim.expect_errors(1)
  watch.send(layouts.cross({ rule = "by_hand", without = "north", length = 80 }), "west", "south")
  watch.drain(sim, 40)
  local _, message = sim.errors()
  assert(message:find("situations_test.lua:%d+: there is no such lane to leave by"), message)
end)

for _, rule in ipairs({ "priority", "signals", "roundabout", "mini_roundabout", "all_way_stop" }) do
  byway.test(("a mirrored world with %s has the same delays on the other side of the road"):format(rule), function(sim)
    local function delays(side, north, south)
      sim.reset()
      map.driving_side(side)
      local cross, rows = layouts.cross({ rule = rule, main = "avenue", length = 150 }), {}
      for _, trip in ipairs({ { "west", north }, { "east", "west" }, { south, "west" }, { north, "west" } }) do
        traffic.flow({ from = cross.ends[trip[1]], to = cross.ends[trip[2]], per_hour = 200 })
      end
      byway.stats.start()
      sim.run(300)
      for _, row in ipairs(byway.stats.trips()) do
        rows[row.flow] = row.delay
      end
      return rows
    end
    local right, left = delays("right", "north", "south"), delays("left", "south", "north")
    for flow = 1, 4 do
      sim.near(left[flow], right[flow], 0.1, "the delay of flow " .. flow)
    end
  end)
end

byway.test("a plan that is green for crossing streams, or never for one, is warned of and kills nobody", function(sim)
  local cross = layouts.cross({ length = 100 })
  local roads = cross.roads
  local phases = { { from = { roads.west, roads.south }, directions = { "straight" } }, { from = { roads.east } } }
  map.junction(cross.centre, "signals", { plan = "fixed", phases = phases })
  local faults = table.concat(cross.centre.junction.state.faults, "\n")
  assert(
    faults:find("phase 1 is green for both straight from the [^\n]*south") and faults:find("both[^\n]*west"),
    faults
  )
  assert(faults:find("from the north[^\n]* never green"), faults)
  watch.stream(cross, "west", "east", 500, 100)
  watch.stream(cross, "south", "north", 500, 100)
  sim.run(100)
  assert(watch.drain(sim, 200).collisions == 0)
end)
