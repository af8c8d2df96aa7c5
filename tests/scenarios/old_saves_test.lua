-- A save of each format version still opens, whole. Each was made by the release that brought its format, with
--   byway run tests/saves/sampler.lua --seconds 40 --save tests/saves/format_N.byway
local map, stats, traffic = byway.map, byway.stats, byway.traffic

local function check_map()
  local names, kinds = {}, {}
  for _, road in ipairs(map.roads()) do
    names[road.name or ""] = road
  end
  for _, junction in ipairs(map.junctions()) do
    kinds[junction.kind] = true
  end
  assert(#map.roads() == 6 and #names["Fore Street"].lanes == 4 and kinds.signals and kinds.roundabout)
end

local function check_all(sim)
  local answer = {}
  byway.emit("sampler:ask", answer)
  local storage, totals = answer.storage, traffic.totals()
  check_map()
  sim.equal({ byway.time(), #traffic.parked(), #byway.physics.props() }, { 40, 1, 1 })
  sim.equal({ storage.first.state, storage.last.state, storage.last.kind }, { "arrived", "waiting", "bus" })
  sim.equal({ traffic.flows()[1].name, traffic.flows()[1].per_hour }, { "eastbound", 900 })
  local turn, road = next(storage.seen)
  assert(turn.from.road.exists and road.exists)
  sim.above(totals.on_road, 10)
  sim.above(#byway.ecs.query("sampler:fare"), 10)
  sim.above(stats.detectors()[1].count, 0)
  sim.above(#stats.roads(), 10)
  sim.run(2)
  sim.above(storage.rows, 10, "the rows that a saved timer counted")
  sim.run(20)
  traffic.clear()
  for _, vehicle in ipairs(traffic.parked()) do
    vehicle:remove()
  end
  sim.run_until(function()
    return traffic.totals().on_road == 0
  end, 400)
  sim.equal(traffic.totals().removed, 0)
end

for format = 1, 1 do
  local path = ("../saves/format_%d.byway"):format(format)

  byway.test(("a save of format %d opens and runs on"):format(format), function(sim)
    sim.open(path)
    check_all(sim)
  end)

  byway.test(("a save of format %d runs on where its lanes are laid out afresh"):format(format), function(sim)
    sim.open(path)
    sim.load(sim.save(), true)
    sim.load(sim.save())
    check_all(sim)
  end)
end
