-- How long each way of making a trip would take, and which a person picks.
local maths = require("maths")
local transit = require("transit")

local parking, routing, walking = byway.parking, byway.routing, byway.walking

---@class people.Option
---@field mode people.Mode
---@field seconds number from door to door
---@field first {x: number, y: number} where to walk first
---@field from byway.Place? these two for a bicycle
---@field to byway.Place?
---@field board integer? these two for a bus
---@field alight integer?

local choice = { MODES = { "walk", "cycle", "drive", "bus" } }

local WALK_SPEED = 1.34 -- m/s
local LOCKING = 90 -- s to get a bicycle out, and to put it away
local PARKING = 60 -- s to pull out, and to park
local DRIVING_LOSS = 1.25 -- of the time at the limits, for corners and starts
local CYCLING_LOSS = 1.1
local SPOT_REACH = 500 -- m from the goal; with no free spot so near, a driver reckons on that walk
local SHORTEST_RIDE = 120 -- m, as the crow flies

---@param from {x: number, y: number}
---@param to {x: number, y: number}
---@return number? seconds
local function walk_time(from, to)
  return (walking.time({ from.x, from.y }, { to.x, to.y }))
end

---The pavement beside a place on a road.
---@param place byway.Place
---@return {x: number, y: number}
local function kerb_of(place)
  local x, y = place.road:point(place.at)
  local kerb_x, kerb_y = walking.nearest({ x, y })
  return { x = kerb_x or x, y = kerb_y or y }
end

---Each gives an option, if the person can go that way.
---@type table<people.Mode, fun(person: people.Person, goal: people.Place): people.Option?>
local WAYS = {}

function WAYS.walk(person, goal)
  local seconds = walk_time(person, goal)
  return seconds and { mode = "walk", seconds = seconds, first = { x = goal.x, y = goal.y } }
end

function WAYS.cycle(person, goal)
  local from, out = routing.nearest(person.x, person.y, "bicycle")
  local to, back = routing.nearest(goal.x, goal.y, "bicycle")
  if not (from and to) then
    return nil
  end
  local _, riding = routing.find(from, to, "bicycle")
  local seconds = riding and LOCKING + CYCLING_LOSS * riding + (out + back) / WALK_SPEED
  return seconds and { mode = "cycle", seconds = seconds, first = kerb_of(from), from = from, to = to }
end

function WAYS.drive(person, goal)
  local x, y = parking.door(person.car)
  local to_car = x and y and walk_time(person, { x = x, y = y })
  if not (x and y and to_car) then
    return nil
  end
  local from, to = routing.nearest(x, y, "car"), routing.nearest(goal.x, goal.y, "car")
  local driving = from and to and select(2, routing.find(from, to, "car"))
  -- One-way streets that the map's edge has cut off can lead there and not back.
  if not (driving and from and to) or person.purpose ~= "home" and not routing.find(to, from, "car") then
    return nil
  end
  local spot = parking.nearest(goal.x, goal.y, SPOT_REACH)
  local from_car = (spot and maths.distance(spot, goal) or SPOT_REACH) / WALK_SPEED
  return { mode = "drive", seconds = to_car + PARKING + DRIVING_LOSS * driving + from_car, first = { x = x, y = y } }
end

function WAYS.bus(person, goal)
  local journey = transit.journey(person.x, person.y, goal.x, goal.y)
  if not journey then
    return nil
  end
  local stop, last = assert(transit.stop(journey.board)), assert(transit.stop(journey.alight))
  local out, back = walk_time(person, stop), walk_time(last, goal)
  return out
      and back
      and {
        mode = "bus",
        seconds = out + journey.wait + journey.ride + back,
        first = { x = stop.x, y = stop.y },
        board = journey.board,
        alight = journey.alight,
      }
    or nil
end

---A car or a bicycle is at hand at home, and wherever it was brought.
---@param person people.Person
---@param mode people.Mode
---@param is_from_home boolean
---@return boolean
local function may_use(person, mode, is_from_home)
  if mode == "walk" then
    return true
  elseif person.ruled_out and person.ruled_out[mode] or maths.distance(person, person.goal) < SHORTEST_RIDE then
    return false
  elseif mode == "bus" then
    return true
  end
  local owns = mode == "drive" and person.car ~= nil or mode == "cycle" and person.has_bicycle
  return owns and (is_from_home or person.brought == mode)
end

---The way to their goal that seems quickest to them. Whoever brought a car or a bicycle takes it home if they can.
---@param person people.Person
---@param is_from_home boolean
---@return people.Option? best, table<people.Mode, number> times
function choice.best(person, is_from_home)
  local best, least, times = nil, math.huge, {}
  for _, mode in ipairs(choice.MODES) do
    local option = may_use(person, mode, is_from_home) and WAYS[mode](person, person.goal)
    if option then
      local seeming = mode == person.brought and 0 or option.seconds * person.taste[mode]
      times[mode] = option.seconds
      if seeming < least then
        best, least = option, seeming
      end
    end
  end
  return best, times
end

return choice
