-- Where across the road two-wheelers ride. Each file gets a score, counted in m/s² of acceleration.
local define = byway.define
local min = math.min

local FAR_AHEAD = 30 -- room beyond this is worth no more
local TURNING_RANGE = 45

-- What any rider weighs: the way ahead, the trouble of moving over, whoever is behind, and the route.
---@param me table
---@param file byway.File
---@return number
local function progress(me, file)
  if file.follower_acceleration < -me.safe_brake then
    return -math.huge
  end
  local urgency = 60 / (20 + file.distance_left)
  local effort = file.shift > 0 and me.threshold + me.shift_cost * file.shift or 0
  return file.acceleration
    + me.room_value * min(file.room, FAR_AHEAD)
    + me.politeness * min(file.follower_acceleration, 0)
    - effort
    - (file.astray > 0 and (1 + file.astray) * (0.3 + urgency) or 0)
    - (file.from_kerb < 0 and me.gutter_cost or 0)
    - (file.between_lanes and me.line_cost * (1 + urgency) or 0)
end

-- How far a file is from the side that the rider will soon turn to.
---@param file byway.File
---@return number?
local function distance_from_turn(file)
  if file.turn ~= 0 and file.distance_left < TURNING_RANGE then
    return math.max(file.turn > 0 and file.from_kerb or file.from_middle, 0)
  end
  return nil
end

define.lane_choice("keep_side", {
  params = {
    safe_brake = 2,
    politeness = 0.3,
    threshold = 0.05,
    shift_cost = 0.02,
    room_value = 0.02,
    gutter_cost = 0.15,
    line_cost = 0.3,
    kerb_pull = 0.25,
  },
  place = function(me, file)
    return progress(me, file) - me.kerb_pull * (distance_from_turn(file) or math.max(file.from_kerb, 0))
  end,
})

define.lane_choice("swarm", {
  params = {
    safe_brake = 3,
    politeness = 0.2,
    threshold = 0.15,
    shift_cost = 0.05,
    room_value = 0.04,
    gutter_cost = 0.3,
    line_cost = 0.05,
    kerb_pull = 0.02,
    turn_pull = 0.3,
  },
  place = function(me, file)
    return progress(me, file) - me.kerb_pull * file.from_kerb - me.turn_pull * (distance_from_turn(file) or 0)
  end,
})
