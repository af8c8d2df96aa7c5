-- The mode of lines that run in traffic. Each run is an ordinary trip, with a `via` for each stop.
local maths = require("maths")

local map, routing, traffic = byway.map, byway.routing, byway.traffic

local streets = { most_stops = 24 }

local DIRECTIONS = { "forward", "backward" }
local RUN_IN, RUN_OUT = 2, 25 -- metres before the first stop, and after the last
local END_SHARE = 0.05 -- of a road, within which no stop lies
local KERB_TO_SIGN = 0.9 -- metres
local AXLE_TO_DOOR = 4 -- metres
local OF_THE_LIMIT = 0.7 -- that a bus averages between junctions
local JUNCTION_SECONDS = 4
local UNTIL_TOLD = 30 -- seconds at a stop, until the dwell is known
local SEARCH_STEP, SEARCH_SPOKES = 6, 8 -- metres between rings of points, and points in each

---@param road byway.Road
---@param kind string
---@param forward boolean?
---@return byway.Lane? lane any that the kind may use, in that direction if one is given
local function lane_for(road, kind, forward)
  local group = byway.definition("vehicle", kind).group or "motor"
  for _, lane in ipairs(road.lanes) do
    if lane:allows(group) and (forward == nil or lane.forward == forward) then
      return lane
    end
  end
end

---@param road byway.Road
---@param kind string
---@return boolean
function streets.serves(road, kind)
  return lane_for(road, kind) ~= nil
end

---The nearest road may be a footpath or a railway, so points round about are tried as well.
---@param kind string
---@param x number
---@param y number
---@param reach number
---@return byway.Road?, number?
function streets.locate(kind, x, y, reach)
  local best, best_at, least = nil, nil, reach
  for radius = 0, reach, SEARCH_STEP do
    for spoke = 1, radius > 0 and SEARCH_SPOKES or 1 do
      local angle = 2 * math.pi * spoke / SEARCH_SPOKES
      local road = map.nearest_road(x + radius * math.cos(angle), y + radius * math.sin(angle), reach)
      if road and road ~= best and streets.serves(road, kind) then
        local distance, at = road:distance_to(x, y)
        if distance - road.width / 2 < least then
          best, best_at, least = road, at, distance - road.width / 2
        end
      end
    end
    if best then
      return best, best_at
    end
  end
end

---@param place byway.Place
---@return number seconds from there to the end of its road
local function seconds_on(place)
  return (place.direction == "forward" and 1 - place.at or place.at) * place.road.length / place.road.speed
end

---@param from byway.Place
---@param to byway.Place
---@param kind string
---@return number seconds infinite if there is no way
---@return byway.Road[]?
local function hop(from, to, kind)
  local roads = routing.find(from, to, kind)
  if not roads then
    return math.huge
  end
  local seconds = seconds_on(from) - seconds_on(to)
  for index = 2, #roads do
    seconds = seconds + roads[index].length / roads[index].speed
  end
  return seconds / OF_THE_LIMIT + (#roads - 1) * JUNCTION_SECONDS, roads
end

---@class transit.Approach the quickest way to one side of a stop
---@field place byway.Place
---@field seconds number
---@field before transit.Approach?

---@param point transit.Point
---@param previous transit.Approach[]?
---@param kind string
---@return transit.Approach[]
local function approaches(point, previous, kind)
  local found = {}
  for _, direction in ipairs(DIRECTIONS) do
    local at = maths.clamp(assert(point.at), END_SHARE, 1 - END_SHARE)
    local best =
      { place = { road = point.road, at = at, direction = direction }, seconds = previous and math.huge or 0 }
    for _, before in ipairs(previous or {}) do
      local seconds = before.seconds + hop(before.place, best.place, kind)
      if seconds < best.seconds then
        best.seconds, best.before = seconds, before
      end
    end
    if best.seconds < math.huge and lane_for(point.road, kind, direction == "forward") then
      found[#found + 1] = best
    end
  end
  return found
end

---@param profile byway.Profile
---@return number metres from the middle of the road to its kerb
local function half_carriageway(profile)
  local width = 0
  for _, lane in ipairs(profile.lanes) do
    local use = byway.definition("lane", lane.use)
    width = width + (use.raised and 0 or lane.width or use.width)
  end
  return width / 2
end

---@param place byway.Place
---@param kind string
---@return transit.Call
local function call_at(place, kind)
  local road, forward = place.road, place.direction == "forward"
  local lane = assert(lane_for(road, kind, forward))
  local along = (forward and place.at or 1 - place.at) * lane.length + AXLE_TO_DOOR
  local x, y, heading = lane:point(math.min(along, lane.length))
  local side = (map.driving_side() == "left") == forward and 1 or -1
  x, y = road:point(select(2, road:distance_to(x, y)), side * (half_carriageway(road.profile) + KERB_TO_SIGN))
  return { x = x, y = y, heading = heading }
end

---Takes the side of the road at each stop that makes the whole run quickest.
---@param kind string
---@param points transit.Point[]
---@return transit.Plan?, integer?
function streets.plan(kind, points)
  local sides
  for index, point in ipairs(points) do
    sides = approaches(point, sides, kind)
    if #sides == 0 then
      return nil, index
    end
  end
  local approach = sides[#sides].seconds < sides[1].seconds and sides[#sides] or sides[1]
  local plan = { route = {}, calls = {}, times = {} }
  for index = #points, 1, -1 do
    plan.route[index], plan.times[index] = approach.place, approach.seconds
    plan.calls[index] = call_at(approach.place, kind)
    approach = approach.before
  end
  return plan
end

---@param _ byway.Place[]
function streets.drop(_) end

---@param place byway.Place
---@param metres number
---@return byway.Place
local function moved(place, metres)
  local at = place.at + (place.direction == "forward" and metres or -metres) / place.road.length
  return { road = place.road, direction = place.direction, at = maths.clamp(at, 0, 1) }
end

---@param kind string
---@param route byway.Place[]
---@return byway.Vehicle? vehicle none if the way has gone
function streets.dispatch(kind, route)
  local sound, vehicle = pcall(function()
    local via = {}
    for index, place in ipairs(route) do
      via[index] = { road = place.road, at = place.at, direction = place.direction, stop = UNTIL_TOLD }
    end
    local from, to = moved(route[1], -RUN_IN), moved(route[#route], RUN_OUT)
    return traffic.spawn({ kind = kind, from = from, to = to, via = via, speed = 0 })
  end)
  return sound and vehicle or nil
end

---@param vehicle byway.Vehicle
---@return byway.Vehicle
function streets.progress(vehicle)
  return vehicle
end

---@param vehicle byway.Vehicle
---@param seconds number
function streets.dwell(vehicle, seconds)
  vehicle:dwell(seconds)
end

---@param vehicle byway.Vehicle
---@return boolean gone false while it has yet to come onto the road
function streets.withdraw(vehicle)
  return vehicle:remove() or vehicle.state ~= "waiting"
end

---@param kind string
---@param route byway.Place[]
---@param style byway.SketchStyle
function streets.sketch(kind, route, style)
  local function spot(place)
    local lane = place.road.exists and lane_for(place.road, kind, place.direction == "forward")
    return lane, lane and (lane.forward and place.at or 1 - place.at) * lane.length
  end
  for index = 2, #route do
    local from, from_distance = spot(route[index - 1])
    local to, to_distance = spot(route[index])
    if from and to then
      byway.sketch.way(from, from_distance, to, to_distance, kind, style)
    end
  end
end

return streets
