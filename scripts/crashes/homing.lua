-- The pilot that makes slowly for the nearest lane, and there hands the vehicle back to its driver.
local steering = require("crashes.steering")

local physics = byway.physics

local LOST, LOST_IN_A_QUEUE = 90, 240 -- s after which it is towed away
local ALONG = math.cos(0.5) -- less aligned than this, a vehicle is not following the lane
local TURNING_ROOM, DODGING_DISTANCE = 5, 12 -- m
local DODGES = { 1, -1, 2, -2, 3.2, -3.2 } -- m to the kerb's side, in order of preference
local CREEPING = 1.5 -- m/s

---The line that gets it furthest past something which stands in its way.
---@param vehicle byway.Vehicle
---@param gap number along its route
---@return number offset
---@return number gap
local function dodge(vehicle, gap)
  local kerb, best = byway.map.driving_side() == "left" and 1 or -1, 0
  for _, aside in ipairs(DODGES) do
    local clear = physics.gap(vehicle, { offset = kerb * aside })
    if gap < 2 * DODGING_DISTANCE and clear > gap + 2 then
      best, gap = kerb * aside, clear
    end
  end
  return best, gap
end

---It starts to back up when it can get no further, and goes on until it has room to turn.
---@param vehicle byway.Vehicle
---@param body byway.FreeBody
---@param gap number
---@return boolean
local function should_back_up(vehicle, body, gap)
  local has_begun = body.speed < -0.05 or body.standing > 2
  return has_begun and gap < TURNING_ROOM and physics.gap(vehicle, { behind = true }) > 1
end

---@param vehicle byway.Vehicle
---@param body byway.FreeBody
---@return byway.Controls
---@return boolean is_queuing
local function make_for_lane(vehicle, body)
  local _, _, heading = physics.route(vehicle, 0)
  local alignment, astray = math.cos(heading - body.heading), math.abs(body.offset)
  local gap, lead_speed, lead_alignment = physics.gap(vehicle)
  local is_queuing = alignment > ALONG and lead_alignment > ALONG
  local offset = 0
  if not is_queuing and gap < DODGING_DISTANCE and math.abs(lead_speed) < 0.1 then
    offset, gap = dodge(vehicle, gap)
  end
  if not is_queuing and should_back_up(vehicle, body, gap) then
    return steering.at_speed(body, -CREEPING, -steering.pursue(vehicle, body, offset)), false
  end
  -- One that is nearly in lane keeps its pace.
  local pace = alignment > ALONG and astray < 1 and body.speed - 0.3 or 0
  local top_speed = offset ~= 0 and CREEPING or math.max(3, 9 * alignment - astray, pace)
  local manner =
    { speed_factor = 1, top_speed = top_speed, bend_accel = 2, brake = 2.5, min_gap = 1.5, offset = offset }
  return steering.follow(vehicle, body, manner), is_queuing
end

byway.define.pilot("homing", {
  drive = function(vehicle, body)
    if body.impact > 0 then
      physics.take(vehicle, "crashed")
    elseif not physics.rejoin(vehicle) then
      local controls, is_queuing = make_for_lane(vehicle, body)
      if body.to_goal < 2 or body.seconds > (is_queuing and LOST_IN_A_QUEUE or LOST) then
        physics.finish(vehicle)
      end
      return controls
    end
  end,
})
