-- Maps that nobody would draw: roads at random, overlapping at any angle and level, under any rule.
local map, traffic = byway.map, byway.traffic

local PROFILES = { "street", "street", "side_street", "avenue", "high_street", "one_way", "country_road" }
local RULES = { "signals", "roundabout", "give_way_right", "all_way_stop", "zip", "mini_roundabout", "priority" }

local function any(list)
  return list[math.random(#list)]
end

local function tangle()
  local size, nodes = math.random(100, 400), {}
  local function point()
    return math.random() * size, math.random() * size
  end
  map.driving_side(any({ "left", "right" }))
  for index = 1, math.random(6, 14) do
    nodes[index] = map.node(point())
  end
  for index = 1, #nodes + math.random(0, #nodes) do
    local from, to = nodes[(index - 1) % #nodes + 1], any(nodes)
    if from ~= to then
      map.road(
        from,
        to,
        { profile = any(PROFILES), level = any({ 0, 0, 0, 1 }), via = any({ { point() }, false }) or nil }
      )
    end
  end
  for _, node in ipairs(nodes) do
    map.junction(node, any(RULES))
  end
end

byway.test("mixed traffic moves on any tangle of roads, and nothing overlaps", function(sim)
  for seed = 1, 8 do
    sim.reset(seed)
    tangle()
    traffic.keep(20, { mix = { car = 7, van = 1, bus = 1, bicycle = 1 } })
    sim.run(120)
    assert(traffic.totals().arrived > 0)
  end
end)
