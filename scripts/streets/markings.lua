-- Painted lines, and which lie between which lanes.
local define = byway.define

local WHITE = "#f2f2ee"

define.line("lane", { colour = WHITE, width = 0.13, dash = 2, gap = 4 })
define.line("centre", { colour = WHITE, width = 0.15, dash = 3, gap = 3 })
define.line("solid", { colour = WHITE, width = 0.15 })
define.line("edge", { colour = WHITE, width = 0.1 })
define.line("reserved", { colour = WHITE, width = 0.25 })
define.line("stop", { colour = WHITE, width = 0.4 })
define.line("give_way", { colour = WHITE, width = 0.35, dash = 0.55, gap = 0.35 })

local CARRIES_MOTORS = { motor = true, bus = true }
local EDGED = { cycle = true, parking = true, shoulder = true, median = true }

---@param profile byway.Profile
---@return integer
local function motor_lane_count(profile)
  local count = 0
  for _, lane in ipairs(profile.lanes) do
    count = count + (CARRIES_MOTORS[lane.use] and 1 or 0)
  end
  return count
end

---@param left byway.ProfileLane
---@param right byway.ProfileLane
---@param profile byway.Profile
---@return string?
local function usual_line(left, right, profile)
  if not (CARRIES_MOTORS[left.use] and CARRIES_MOTORS[right.use]) then
    local beside_traffic = CARRIES_MOTORS[left.use] or CARRIES_MOTORS[right.use]
    return beside_traffic and (EDGED[left.use] or EDGED[right.use]) and "edge" or nil
  elseif left.direction ~= right.direction then
    return motor_lane_count(profile) > 2 and "solid" or "centre"
  end
  return left.use == right.use and "lane" or "reserved"
end

define.markings("standard", { between = usual_line })

define.markings("solid_centre", {
  between = function(left, right, profile)
    local line = usual_line(left, right, profile)
    return line == "centre" and "solid" or line
  end,
})

define.markings("none", {
  between = function()
    return nil
  end,
})

define.default("markings", "standard")
