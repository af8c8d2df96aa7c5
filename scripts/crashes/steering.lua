-- Driving a free vehicle along its route: pure pursuit for the wheel, and braking distances for the pedals.
local maths = require("maths")

local physics = byway.physics

local steering = {}

local PURSUIT_SECONDS, LEAST_PURSUIT = 0.45, 3.5 -- how far ahead it aims
local BEND_STRIDE = 3 -- m
local EAGERNESS = 1.2 -- pedal for each m/s that the speed is out

---@class crashes.Manner
---@field speed_factor number on the limit
---@field top_speed? number
---@field bend_accel number m/s² sideways
---@field brake number m/s² that it plans on
---@field min_gap number
---@field heedless? boolean of traffic that crosses its way
---@field offset? number to the left of the route

---The steering angle that puts the rear axle on an arc through a point of the route ahead.
---@param vehicle byway.Vehicle
---@param body byway.FreeBody
---@param offset? number to the left of the route
---@return number
function steering.pursue(vehicle, body, offset)
  local reach = math.max(LEAST_PURSUIT, 1.2 * body.wheelbase) + PURSUIT_SECONDS * math.abs(body.speed)
  local x, y, heading = physics.route(vehicle, reach)
  local east = x - (offset or 0) * math.sin(heading) - body.x
  local north = y + (offset or 0) * math.cos(heading) - body.y
  local ahead = east * math.cos(body.heading) + north * math.sin(body.heading)
  local left = north * math.cos(body.heading) - east * math.sin(body.heading)
  if ahead < 0 then
    return left < 0 and -body.lock or body.lock
  end
  local distance = math.sqrt(ahead ^ 2 + left ^ 2)
  return math.atan(2 * body.wheelbase * left, distance * math.min(distance, reach))
end

---The speed from which it could still slow for every bend and limit ahead, and for whatever is in its way.
---@param vehicle byway.Vehicle
---@param body byway.FreeBody
---@param manner crashes.Manner
---@return number
function steering.safe_speed(vehicle, body, manner)
  local gap, lead_speed = physics.gap(vehicle, { offset = manner.offset, heedless = manner.heedless })
  local squared = math.max(lead_speed, 0) ^ 2 + 2 * manner.brake * (gap - manner.min_gap - 0.3 * body.speed)
  for distance = 0, body.speed ^ 2 / (2 * manner.brake) + 2 * BEND_STRIDE, BEND_STRIDE do
    local _, _, _, curvature, limit = physics.route(vehicle, distance)
    local there = math.min((manner.speed_factor * limit) ^ 2, manner.bend_accel / math.abs(curvature))
    squared = math.min(squared, there + 2 * manner.brake * math.max(distance - BEND_STRIDE, 0))
  end
  return math.min(math.sqrt(math.max(squared, 0)), manner.top_speed or math.huge)
end

---@param body byway.FreeBody
---@param speed number wanted; negative to reverse
---@param steer number
---@return byway.Controls
function steering.at_speed(body, speed, steer)
  local way = speed < 0 and -1 or 1
  local pedal = speed == 0 and -1 or maths.clamp(EAGERNESS * way * (speed - body.speed), -1, 1)
  if body.speed * way < -0.3 then
    pedal = -1
  end
  return { throttle = way * math.max(pedal, 0), brake = math.max(-pedal, 0), steer = steer }
end

---@param vehicle byway.Vehicle
---@param body byway.FreeBody
---@param manner crashes.Manner
---@return byway.Controls
function steering.follow(vehicle, body, manner)
  local steer = steering.pursue(vehicle, body, manner.offset)
  return steering.at_speed(body, steering.safe_speed(vehicle, body, manner), steer)
end

return steering
