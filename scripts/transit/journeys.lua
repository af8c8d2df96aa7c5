-- The quickest way between two points by one line.
local state = require("transit.state")

local journeys = {}

local WALK_SPEED = 1.34 -- metres a second
local REACH = 600 -- metres
local DETOUR = 1.3 -- of a walk, over the straight line

---@class transit.Journey
---@field line integer
---@field board integer
---@field alight integer
---@field walk number seconds, at both ends
---@field wait number
---@field ride number
---@field seconds number in all

---@class transit.Walking
---@field walk_speed number? in metres a second
---@field reach number? the longest straight line to or from a stop

---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param walking? transit.Walking
---@return transit.Journey?
function journeys.best(x1, y1, x2, y2, walking)
  local speed, reach = walking and walking.walk_speed or WALK_SPEED, walking and walking.reach or REACH
  local function walk(stop, x, y)
    local distance = math.sqrt((stop.x - x) ^ 2 + (stop.y - y) ^ 2)
    return distance <= reach and not stop.missed and distance * DETOUR / speed or math.huge
  end
  local stops, best = state.get().stops, nil
  for _, line in pairs(state.get().lines) do
    for _, service in ipairs(line.services) do
      local times, board, walk_there = service.times, 1, math.huge
      for index, id in ipairs(service.stops) do
        local journey_walk, ride = walk_there + walk(stops[id], x2, y2), times[index] - times[board]
        local seconds = journey_walk + line.every / 2 + ride
        if seconds < (best and best.seconds or math.huge) and id ~= service.stops[board] then
          best = { line = line.id, board = service.stops[board], alight = id, seconds = seconds }
          best.walk, best.wait, best.ride = journey_walk, line.every / 2, ride
        end
        local to_here = walk(stops[id], x1, y1)
        if to_here < walk_there + ride then
          board, walk_there = index, to_here
        end
      end
    end
  end
  return best
end

return journeys
