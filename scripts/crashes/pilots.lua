-- Pilots steer vehicles that are off their tracks. Nothing keeps them from crashing but their own care.
local clear_after = require("crashes.clearing")
local steering = require("crashes.steering")

local define, physics = byway.define, byway.physics

local WRITE_OFF = 3 -- m/s; after a gentler crash the driver gets over the shock and drives on
local SHOCK = 6 -- s
local LOST = 90 -- s of looking for a lane, after which it is towed away
local ASKEW = 0.5 -- rad from its lane, beyond which it may have to back up to get round
local TURNING_ROOM, LANE_WIDTH = 5, 3.2 -- m
local CORNERED = 12 -- s at a standstill

---@param vehicle byway.Vehicle
---@param body byway.FreeBody
---@return boolean
local function has_crashed(vehicle, body)
  if body.impact > 0 then
    physics.take(vehicle, "crashed")
  end
  return body.impact > 0
end

-- Stands with its hazard lights on until it is towed away, or fit to go on.
define.pilot("crashed", {
  drive = function(vehicle, body)
    if body.seconds > clear_after then
      physics.finish(vehicle)
    elseif body.damage < WRITE_OFF and body.seconds > SHOCK then
      physics.take(vehicle, "homing")
    else
      return { brake = 1, steer = body.steer, hazards = true }
    end
  end,
})

---Where it is held up, it takes the next lane out if that looks clearer, whichever way that runs.
---@param vehicle byway.Vehicle
---@param body byway.FreeBody
---@return number
local function chosen_offset(vehicle, body)
  local out = byway.map.driving_side() == "left" and -LANE_WIDTH or LANE_WIDTH
  local gap, lead_speed = physics.gap(vehicle, { heedless = true })
  local _, _, _, _, limit = physics.route(vehicle, 0)
  if gap > 12 + 2 * body.speed or lead_speed > 1.2 * limit then
    return 0
  end
  local is_out = body.offset / out > 0.3
  return physics.gap(vehicle, { offset = out, heedless = true }) > gap + (is_out and 0 or 15) and out or 0
end

-- Half as fast again as the limit, past every queue, and blind to signals and cross traffic. Cornered, it gives up.
define.pilot("reckless", {
  drive = function(vehicle, body)
    if body.to_goal < 2 then
      physics.finish(vehicle)
    elseif body.standing > CORNERED then
      physics.take(vehicle, "homing")
    elseif not has_crashed(vehicle, body) then
      local manner = {
        speed_factor = 1.5,
        bend_accel = 5.5,
        brake = 6,
        min_gap = 2.5,
        heedless = true,
        offset = chosen_offset(vehicle, body),
      }
      return steering.follow(vehicle, body, manner)
    end
  end,
})

---It starts to back up when it can get no further, and goes on until it has room to turn.
---@param vehicle byway.Vehicle
---@param body byway.FreeBody
---@return boolean
local function should_back_up(vehicle, body)
  local has_begun = body.speed < -0.05 or body.standing > 1
  return has_begun and physics.gap(vehicle) < TURNING_ROOM and physics.gap(vehicle, { behind = true }) > 1.5
end

---@param vehicle byway.Vehicle
---@param body byway.FreeBody
---@return byway.Controls
local function make_for_lane(vehicle, body)
  local _, _, heading = physics.route(vehicle, 0)
  local alignment, offset = math.cos(heading - body.heading), math.abs(body.offset)
  local is_astray = alignment < math.cos(ASKEW) or offset > 1
  if is_astray and should_back_up(vehicle, body) then
    return steering.at_speed(body, -1.5, -steering.pursue(vehicle, body))
  end
  -- One that is nearly in lane keeps its pace.
  local top_speed = math.max(3, 9 * alignment - offset, is_astray and 0 or body.speed - 0.3)
  return steering.follow(
    vehicle,
    body,
    { speed_factor = 1, top_speed = top_speed, bend_accel = 2, brake = 2.5, min_gap = 1.5 }
  )
end

-- Makes slowly for the nearest lane, and there hands the vehicle back to its driver.
define.pilot("homing", {
  drive = function(vehicle, body)
    if body.to_goal < 2 or body.seconds > LOST then
      physics.finish(vehicle)
    elseif not has_crashed(vehicle, body) and not physics.rejoin(vehicle) then
      return make_for_lane(vehicle, body)
    end
  end,
})

define.default("pilot", "crashed")

define.vehicle("joyrider", { extends = "car", pilot = "reckless", colours = { "#ff2fa0" } })
