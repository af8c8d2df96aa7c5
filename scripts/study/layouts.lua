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
local LAPS = 5000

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

---Sends so many an hour from each arm, of which the share `turning` goes left and as many go right.
---@param cross study.Cross
---@param flows table<study.Point, number>
---@param turning number
---@param stop number? the time at which they cease
function layouts.feed(cross, flows, turning, stop)
  for index, from in ipairs(POINTS) do
    for quarter = 1, 3 do
      local to = POINTS[(index + quarter - 1) % #POINTS + 1]
      local per_hour = (flows[from] or 0) * (quarter == 2 and 1 - 2 * turning or turning)
      if cross.ends[from] and cross.ends[to] then
        traffic.flow({
          from = cross.ends[from],
          to = cross.ends[to],
          per_hour = per_hour,
          stop = stop,
          name = from .. " to " .. to,
        })
      end
    end
  end
end

---@class study.Corridor
---@field west byway.Node
---@field east byway.Node
---@field junctions byway.Node[] from west to east
---@field north byway.Node[] the far ends of their side streets
---@field south byway.Node[]

---A main road eastwards from the origin, crossed by evenly spaced side streets.
---@param count integer
---@param spacing number
---@return study.Corridor
function layouts.corridor(count, spacing)
  local corridor = { west = map.node(0, 0, EDGE), junctions = {}, north = {}, south = {} }
  local last = corridor.west
  for index = 1, count do
    local node = map.node(index * spacing, 0)
    corridor.junctions[index] = node
    corridor.north[index], corridor.south[index] =
      map.node(node.x, SIDE_STREET, EDGE), map.node(node.x, -SIDE_STREET, EDGE)
    map.road(last, node)
    map.road(corridor.north[index], node)
    map.road(corridor.south[index], node)
    last = node
  end
  corridor.east = map.node(last.x + spacing, 0, EDGE)
  map.road(last, corridor.east)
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
  local vehicles = {}
  for index = 1, count do
    local half, share = math.modf(2 * (index - 0.5) / count)
    local road = halves[math.floor(half) + 1]
    local from, to = { road = road, at = share }, { road = road, at = 0 }
    vehicles[index] = traffic.spawn({ kind = kind, from = from, to = to, speed = 0, laps = LAPS })
  end
  return vehicles
end

return layouts
