-- The layouts that the bundled worlds and the tests share: a crossroads, a corridor and a ring road.
local map, traffic = byway.map, byway.traffic

local layouts = {}

---@alias study.Point "east"|"north"|"west"|"south"

---@class study.Cross
---@field centre byway.Node
---@field ends table<study.Point, byway.Node>
---@field roads table<study.Point, byway.Road> each running towards the centre

---@class study.CrossOptions
---@field rule string?
---@field params table?
---@field main string? the profile of the east and west arms
---@field side string? and of the other two
---@field length number? of each arm
---@field without study.Point? an arm to leave out
---@field signs table<study.Point, string>? facing those who arrive by each arm

local POINTS = { "east", "north", "west", "south" }
local OFFSETS = { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } }
local RING_CORNERS = 30 -- to each half
local SIDE_STREET = 120
local EDGE = { edge = true }
local HOUR = 3600
local PRIMED_SPACING, PRIMED_SHARE = 50, 0.85 -- the least between cars, and how much of a road they cover
local RING_TRIP = 1e6 -- metres

---@param options study.CrossOptions
---@return study.Cross
function layouts.cross(options)
  local length = options.length or 300
  local cross = { centre = map.node(0, 0), ends = {}, roads = {} }
  for index, point in ipairs(POINTS) do
    if point ~= options.without then
      local profile = index % 2 == 1 and options.main or index % 2 == 0 and options.side or nil
      cross.ends[point] = map.node(length * OFFSETS[index][1], length * OFFSETS[index][2], EDGE)
      local sign = options.signs and options.signs[point]
      cross.roads[point] =
        map.road(cross.ends[point], cross.centre, { profile = profile, name = point, to_sign = sign })
    end
  end
  if options.rule then
    map.junction(cross.centre, options.rule, options.params)
  end
  return cross
end

-- The arms that a turn to the right, straight on and to the left lead to, where the crossroads has them.
---@param cross study.Cross
---@param index integer of the arm that they come from
---@return { point: study.Point, is_straight: boolean }[]
local function exits_from(cross, index)
  local exits = {}
  for quarter = 1, 3 do
    local point = POINTS[(index + quarter - 1) % #POINTS + 1]
    if cross.ends[POINTS[index]] and cross.ends[point] then
      table.insert(exits, { point = point, is_straight = quarter == 2 })
    end
  end
  return exits
end

---Sends so many an hour from each arm, of which the share `turning` goes left and as many go right.
---@param cross study.Cross
---@param flows table<study.Point, number>
---@param turning number
---@param stop number? the time at which they cease
function layouts.feed(cross, flows, turning, stop)
  for index, from in ipairs(POINTS) do
    for _, exit in ipairs(exits_from(cross, index)) do
      traffic.flow({
        from = cross.ends[from],
        to = cross.ends[exit.point],
        per_hour = (flows[from] or 0) * (exit.is_straight and 1 - 2 * turning or turning),
        stop = stop,
        name = from .. " to " .. exit.point,
      })
    end
  end
end

---Spreads cars along a road as a flow would have left them, so that a world opens busy.
---@param road byway.Road driven from its `from` to its `to`
---@param per_hour number
---@param goal byway.Node
function layouts.prime(road, per_hour, goal)
  local count = math.ceil(road.length * math.min(per_hour / HOUR / road.speed, 1 / PRIMED_SPACING))
  for index = count, 1, -1 do
    traffic.spawn({ from = { road = road, at = PRIMED_SHARE * index / count, direction = "forward" }, to = goal })
  end
end

---Primes every arm of a crossroads with cars that go straight on.
---@param cross study.Cross
---@param flows table<study.Point, number>
function layouts.prime_cross(cross, flows)
  for index, from in ipairs(POINTS) do
    layouts.prime(cross.roads[from], flows[from] or 0, cross.ends[POINTS[(index + 1) % #POINTS + 1]])
  end
end

---@class study.Corridor
---@field west byway.Node
---@field east byway.Node
---@field links byway.Road[] of the main road, each running east
---@field junctions byway.Node[] from west to east
---@field north byway.Node[] the far ends of their side streets
---@field south byway.Node[]

---A main road eastwards from the origin, crossed by evenly spaced side streets.
---@param count integer
---@param spacing number
---@return study.Corridor
function layouts.corridor(count, spacing)
  local corridor = { west = map.node(0, 0, EDGE), links = {}, junctions = {}, north = {}, south = {} }
  local last = corridor.west
  for index = 1, count do
    local node = map.node(index * spacing, 0)
    corridor.junctions[index] = node
    corridor.north[index], corridor.south[index] =
      map.node(node.x, SIDE_STREET, EDGE), map.node(node.x, -SIDE_STREET, EDGE)
    corridor.links[index] = map.road(last, node, { name = "main" })
    map.road(corridor.north[index], node)
    map.road(corridor.south[index], node)
    last = node
  end
  corridor.east = map.node(last.x + spacing, 0, EDGE)
  corridor.links[count + 1] = map.road(last, corridor.east, { name = "main" })
  return corridor
end

---A one-way circle about the origin, in two halves, driven anticlockwise from the east.
---@param length number
---@return byway.Road[]
function layouts.ring(length)
  local radius = length / (2 * math.pi)
  local nodes, halves = { map.node(radius, 0), map.node(-radius, 0) }, {}
  for half = 1, 2 do
    local corners = {}
    for corner = 1, RING_CORNERS - 1 do
      local angle = math.pi * (half - 1 + corner / RING_CORNERS)
      corners[corner] = { radius * math.cos(angle), radius * math.sin(angle) }
    end
    halves[half] = map.road(nodes[half], nodes[3 - half], { through = corners, profile = "one_way" })
  end
  return halves
end

---Stands vehicles evenly round a ring, to drive round it for days.
---@param halves byway.Road[]
---@param count integer
---@param kind string?
---@return byway.Vehicle[]
function layouts.fill_ring(halves, count, kind)
  local vehicles, laps = {}, math.ceil(RING_TRIP / (2 * halves[1].length))
  for index = 1, count do
    local half, share = math.modf(2 * (index - 0.5) / count)
    local road = halves[math.floor(half) + 1]
    local from, to = { road = road, at = share }, { road = road, at = 0 }
    vehicles[index] = traffic.spawn({ kind = kind, from = from, to = to, speed = 0, laps = laps })
  end
  return vehicles
end

return layouts
