-- Tables that share parts or hold themselves cost what they hold, and not the count of the ways through them.
local layouts = require("study.layouts")

local map = byway.map

local WIDTH, DEPTH = 200, 20

local function ring()
  local knot = {}
  for index = 1, WIDTH do
    knot[index] = knot
  end
  return knot
end

local function ladder()
  local knot = {}
  for _ = 1, DEPTH do
    local above = {}
    for index = 1, WIDTH do
      above[index] = knot
    end
    knot = above
  end
  return knot
end

local function fork()
  local centre = map.node(0, 0)
  local main = map.road(map.node(-100, 0), centre)
  map.road(centre, map.node(100, 0))
  map.road(centre, map.node(0, 100))
  return centre, main
end

byway.test("a copy of a profile has a table for each lane, though they were given as one", function(sim)
  local lane = { use = "motor", direction = "forward", width = 3 }
  local road = map.road(map.node(0, 0), map.node(100, 0), { profile = { lanes = { lane, lane } } })
  local lanes = road.profile.lanes
  lanes[1].width = 4
  sim.equal({ lanes[2].width, road.profile.lanes[1].width }, { 3, 3 })
end)

for name, tie in pairs({ ring = ring, ladder = ladder }) do
  byway.test(("a %s in a junction's params is logged, made again and saved"):format(name), function(sim)
    local centre = fork()
    sim.run(0.1)
    local before = map.fingerprint()
    map.junction(centre, "priority", { knot = tie() })
    local after, edits = map.fingerprint(), map.log()
    assert(after ~= before)
    map.undo()
    map.apply(edits[#edits])
    sim.equal(map.fingerprint(), after)
    sim.load(sim.save())
    sim.equal(map.fingerprint(), after)
  end)

  byway.test(("a road named beside a %s is passed on when it is split"):format(name), function(sim)
    local centre, main = fork()
    local knot = tie()
    knot.road = main
    map.junction(centre, "priority", { knot = knot })
    sim.run(0.1)
    map.split(main, 0.5)
    local named = centre.junction.params.knot.road
    assert(named.to == centre and math.abs(named.from.x + 50) < 0.01)
  end)

  byway.test(("a deed that is given a %s is done again after a rewind"):format(name), function(sim)
    local cross = layouts.cross({ length = 100 })
    local knot, given = tie(), {}
    knot.place = { { { { { { cross.centre } } } } } }
    sim.record()
    sim.run(2)
    byway.saves.act(function(argument)
      table.insert(given, argument.place[1][1][1][1][1][1])
    end, knot)
    sim.run(2)
    sim.rewind(1)
    sim.run(3)
    sim.equal(given, { cross.centre, cross.centre })
  end)
end
