-- What the tests of editing have in common.
local map, traffic = byway.map, byway.traffic

local editing = {}

local STEP = 0.1

-- Fails at the first step in which a vehicle moves further than its speed explains, or turns on the spot.
function editing.forbid_jumps(sim)
  local before = {}
  sim.always(function()
    local now = {}
    for _, vehicle in ipairs(traffic.vehicles()) do
      local pose, last = { vehicle.x, vehicle.y, vehicle.heading, vehicle.speed }, before[vehicle]
      now[vehicle] = pose
      if last then
        local moved = math.sqrt((pose[1] - last[1]) ^ 2 + (pose[2] - last[2]) ^ 2)
        local turned = math.abs((pose[3] - last[3] + math.pi) % (2 * math.pi) - math.pi)
        if moved > math.max(pose[4], last[4]) * STEP + 0.15 or turned > moved + 0.01 then
          return false, ("vehicle %d moved %.2f m and turned %.2f"):format(vehicle.id, moved, turned)
        end
      end
    end
    before = now
    return true
  end, "nobody jumps")
end

-- All that is derived from the map, which its fingerprint leaves out.
function editing.derived()
  local lines = {}
  for _, road in ipairs(map.roads()) do
    for _, lane in ipairs(road.lanes) do
      table.insert(lines, ("road %d: %.3f m, %d turns"):format(road.id, lane.length, #lane.turns))
    end
  end
  table.sort(lines)
  return lines
end

-- A square of streets, so many blocks wide.
function editing.grid(blocks, spacing)
  local nodes = {}
  for row = 0, blocks do
    nodes[row] = {}
    for column = 0, blocks do
      local node = map.node(column * spacing, row * spacing)
      nodes[row][column] = node
      if column > 0 then
        map.road(nodes[row][column - 1], node, { profile = row == 1 and "avenue" or "street" })
      end
      if row > 0 then
        map.road(nodes[row - 1][column], node)
      end
    end
  end
  return nodes
end

local function pick(list)
  return list[math.random(#list)]
end

local function spread(reach)
  return (2 * math.random() - 1) * reach
end

local PROFILES = { "street", "side_street", "high_street", "avenue", "one_way", "country_road" }
local RULES = { "priority", "signals", "roundabout", "all_way_stop", "give_way_right", "mini_roundabout" }

local function draw()
  local from = pick(map.nodes())
  local x, y = from.x + spread(120), from.y + spread(120)
  local to = map.nearest_node(x, y, 35) or map.node(x, y)
  local via = math.random() < 0.5 and { (from.x + to.x) / 2 + spread(30), (from.y + to.y) / 2 + spread(30) } or nil
  if to ~= from then
    map.road(from, to, { via = via, profile = pick(PROFILES), level = math.random() < 0.2 and 1 or 0 })
  end
end

local function split()
  local road = pick(map.roads())
  if road.length > 10 then
    local node = map.split(road, 0.2 + 0.6 * math.random())
    map.road(node, map.node(node.x + spread(60), node.y + 30 + 30 * math.random()))
  end
end

local function move()
  local node = pick(map.nodes())
  map.move(node, node.x + spread(20), node.y + spread(20))
end

local function merge()
  local node = pick(map.nodes())
  local into = map.nearest_node(node.x + spread(40), node.y + spread(40), 30)
  if into and into ~= node and #map.roads() > 8 and (into.x - node.x) ^ 2 + (into.y - node.y) ^ 2 < 60 ^ 2 then
    map.merge(node, into)
  end
end

local function bend()
  local road = pick(map.roads())
  local x, y = road:point(0.5, spread(road.length / 4))
  map.change(road, { via = { x, y } })
end

local function ban()
  local roads = pick(map.nodes()).roads
  if #roads > 2 then
    map.ban({ roads[1], roads[math.random(2, #roads)] })
  end
end

local function remove()
  if #map.roads() > 8 then
    map.remove(math.random() < 0.8 and pick(map.roads()) or pick(map.nodes()))
  end
end

local EDITS = {
  draw,
  split,
  move,
  merge,
  bend,
  ban,
  remove,
  function()
    map.change(pick(map.roads()), { profile = pick(PROFILES) })
  end,
  function()
    map.change(pick(map.roads()), { speed = 5 + 20 * math.random() })
  end,
  function()
    map.reverse(pick(map.roads()))
  end,
  function()
    map.junction(pick(map.nodes()), pick(RULES))
  end,
}

-- One edit, undo or redo. Undos grow likelier with the depth of the history, so the map stays a town.
function editing.at_random()
  local history, luck = map.history(), math.random()
  if luck < 0.02 then
    map.instant(not map.instant())
  end
  if history.redo and luck > 0.85 then
    map.redo()
  elseif luck < history.done / 40 then
    map.undo()
  else
    repeat
      map.edit("At random", pick(EDITS))
    until map.history().changes > history.changes
  end
end

-- Makes so many edits, undos and redos under mixed traffic, in bursts of five, and then undoes them all.
function editing.stir(sim, count)
  editing.grid(4, 110)
  traffic.keep(40, { mix = { car = 66, van = 8, bicycle = 10, moped = 8, bus = 5, semi = 3 } })
  sim.run(5)
  editing.forbid_jumps(sim)
  local fingerprint, derived = map.fingerprint(), editing.derived()
  for done = 1, count do
    editing.at_random()
    sim.run(done % 5 == 0 and 10 or STEP * math.random(0, 10))
  end
  sim.equal(map.history().changes, count)
  assert(map.fingerprint() ~= fingerprint)
  while map.undo() do
    sim.run(STEP)
  end
  sim.equal(map.fingerprint(), fingerprint)
  sim.equal(editing.derived(), derived)
  local totals = traffic.totals()
  sim.above(totals.arrived, count / 50, "the vehicles that arrived")
  print(
    ("%d started, %d arrived, %d diverted, %d removed"):format(
      totals.spawned,
      totals.arrived,
      totals.diverted,
      totals.removed
    )
  )
end

return editing
