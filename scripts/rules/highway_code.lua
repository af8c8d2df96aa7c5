-- What holds at every junction, unless its own rule says more.
local maths = require("maths")

local code = {}

---The difference between two headings, from 0 to pi.
---@param a number
---@param b number
---@return number
function code.angle_between(a, b)
  return math.abs(maths.wrap(a - b))
end

---Between two with the same right to go: whoever turns across oncoming traffic waits for it, and whoever turns across
---a lane beside their own waits for those who go straight on in it.
---@param mine byway.Turn
---@param theirs byway.Turn
---@return boolean
function code.turner_yields(mine, theirs)
  local side = theirs:side_from(mine)
  if side == "same" then
    return mine.direction ~= "straight" and theirs.direction == "straight"
  end
  return side == "ahead" and mine.across and not theirs.across
end

---@param lane byway.Lane
---@return boolean
function code.is_for_bicycles(lane)
  return lane:allows("bicycle") and not lane:allows("motor") and not lane:allows("bus")
end

---Paints a line across every lane that arrives by an arm.
---@param junction byway.Junction
---@param arm byway.Arm
---@param line string
function code.mark_arm(junction, arm, line)
  for _, lane in ipairs(arm.entries) do
    junction:mark(lane, line)
  end
end

---Whether a vehicle has come to a stop at its line.
---@param vehicle byway.Vehicle
---@return boolean
function code.has_stopped(vehicle)
  return vehicle.speed < 0.4 and vehicle.to_line < 2.5
end

---For a junction at which this `admit` would always agree. A mod's own, in its place, is still asked.
---@param junction byway.Junction
---@param admit function
function code.spare(junction, admit)
  if byway.definition("junction", junction.kind).admit == admit then
    junction:admit_all()
  end
end

return code
