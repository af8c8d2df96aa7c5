-- The priority road: traffic from the side roads gives way to it. Signs decide which road that is, then rank, and
-- then whichever runs straightest through. `params.main` may list its roads instead.
local code = require("rules.highway_code")

local define = byway.define

local IN_LINE = math.rad(35)
local MERGING_SPEED = 19 -- on roads this fast, streams that run together merge like a zip
local LONGEST_KEPT_CLEAR = 40
local SIGNED, CIRCULATING = -1000, 10000

---@param arm byway.Arm
---@return number
local function importance(arm)
  local road = arm.road
  return road.rank + (arm.sign and SIGNED or 0) + (road.role == "roundabout" and CIRCULATING or 0)
end

-- The two most important arms; of equals, those most nearly in line, and then those nearest to east and west.
---@param arms byway.Arm[]
---@return byway.Arm, byway.Arm
local function main_pair(arms)
  local best, first, second = -math.huge, arms[1], arms[1]
  for i, one in ipairs(arms) do
    for j = i + 1, #arms do
      local other = arms[j]
      local score = 10 * (importance(one) + importance(other))
        + code.angle_between(one.heading, other.heading)
        + 0.01 * math.abs(math.cos(one.heading))
      if score > best then
        best, first, second = score, one, other
      end
    end
  end
  return first, second
end

-- Each half of a dual carriageway is an arm of its own, so arms beside the main pair belong to the main road too.
---@param junction byway.Junction
---@return boolean[] by arm index
local function find_main_arms(junction)
  local arms, chosen = junction.arms, junction.params.main
  local first, second = main_pair(arms)
  local function runs_with(arm, main)
    return importance(arm) == importance(main) and code.angle_between(arm.heading, main.heading) < IN_LINE
  end
  local is_main = {}
  for index, arm in ipairs(arms) do
    if chosen then
      is_main[index] = arm.road == chosen[1] or arm.road == chosen[2]
    else
      is_main[index] = arm.road.role == "roundabout"
        or not arm.sign and (runs_with(arm, first) or runs_with(arm, second))
    end
  end
  return is_main
end

---@param turn byway.Turn
---@return boolean
local function merges_at_speed(turn)
  return turn.direction == "straight" and turn.to.road.speed >= MERGING_SPEED and #turn.to.entries == 0
end

---@param junction byway.Junction
---@param arm byway.Arm
local function mark_side_road(junction, arm)
  for _, lane in ipairs(arm.entries) do
    local turns = lane.turns
    if arm.sign or not (#turns == 1 and merges_at_speed(turns[1])) then
      junction:mark(lane, arm.sign == "stop" and "stop" or "give_way")
    end
  end
end

-- A ring whose short stretches are all full locks, so nobody enters one without room beyond it.
---@param arm byway.Arm
local function keep_ring_clear(arm)
  for _, lane in ipairs(arm.entries) do
    if lane.length < LONGEST_KEPT_CLEAR then
      lane:keep_clear()
    end
  end
end

---@param vehicle byway.Vehicle
---@param turn byway.Turn
---@return boolean
local function admit(_, vehicle, turn)
  return turn.from.sign ~= "stop" or code.has_stopped(vehicle)
end

---@param arms byway.Arm[]
---@return boolean
local function has_stop_sign(arms)
  for _, arm in ipairs(arms) do
    if arm.sign == "stop" then
      return true
    end
  end
  return false
end

define.junction("priority", {
  -- Those on a side road cannot see far until they are nearly at the line. Those who turn off the main road can.
  params = { gap = 5.2, sight = 4, main_gap = 3.5, main_sight = 25 },

  prepare = function(junction)
    local arms, params, is_main = junction.arms, junction.params, find_main_arms(junction)
    junction.state.is_main = is_main
    for index, arm in ipairs(arms) do
      if arm.road.role == "roundabout" then
        keep_ring_clear(arm)
      elseif #arms > 2 and not is_main[index] then
        mark_side_road(junction, arm)
      end
    end
    for _, turn in ipairs(junction.turns) do
      if is_main[turn.from.index] then
        turn:set_gap(params.main_gap, params.main_sight)
      end
    end
    if not has_stop_sign(arms) then
      code.spare(junction, admit)
    end
  end,

  yields = function(mine, theirs, junction)
    local is_main = junction.state.is_main
    if is_main[mine.from.index] == is_main[theirs.from.index] then
      return code.turner_yields(mine, theirs)
    end
    return is_main[theirs.from.index] and not (merges_at_speed(mine) and merges_at_speed(theirs) and not mine.from.sign)
  end,

  admit = admit,
})

define.default("junction", "priority")
