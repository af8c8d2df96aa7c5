-- Pilots steer vehicles that are off their tracks. Nothing keeps them from crashing but their own care.
local clear_after = require("crashes.clearing")
local steering = require("crashes.steering")

local define, physics = byway.define, byway.physics

local WRITE_OFF = 3 -- m/s; after a gentler crash the driver gets over the shock and drives on
local SHOCK = 6 -- s
local LANE_WIDTH = 3.2 -- m
local CORNERED = 12 -- s at a standstill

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
    elseif body.impact > 0 then
      physics.take(vehicle, "crashed")
    elseif body.standing > CORNERED then
      physics.take(vehicle, "homing")
    else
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

define.default("pilot", "crashed")

define.vehicle("joyrider", { extends = "car", pilot = "reckless", colours = { "#ff2fa0" } })
