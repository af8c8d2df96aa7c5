-- A crossroads with four long arms, as the bundled worlds and the tests use it.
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

local POINTS = { "east", "north", "west", "south" }
local OFFSETS = { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } }

---@param options study.CrossOptions
---@return study.Cross
function layouts.cross(options)
  local length = options.length or 300
  local cross = { centre = map.node(0, 0), ends = {}, roads = {} }
  for index, point in ipairs(POINTS) do
    if point ~= options.without then
      local profile = index % 2 == 1 and options.main or index % 2 == 0 and options.side or nil
      cross.ends[point] = map.node(length * OFFSETS[index][1], length * OFFSETS[index][2], { edge = true })
      cross.roads[point] = map.road(cross.ends[point], cross.centre, { profile = profile, name = point })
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

return layouts
