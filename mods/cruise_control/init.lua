-- Adaptive cruise control. It matches its leader's speed early and closes gaps slowly, so it swallows a wave of braking
-- and does not pass it on. To see it dissolve a jam, wait for one and then raise `share` in the mods panel:
--   byway ring --mod cruise_control --set share=0
local share = byway.setting("share", { default = 1, min = 0, max = 1, about = "Of the drivers who have it." })
local human = byway.definition("driver", "idm")

local HEADWAY = 1.0 -- s
local GAP_GAIN, SPEED_GAIN = 0.12, 0.9 -- per s² and per s
local MOST_ACCELERATION = 1.5

---@param me table
---@param gap number
---@param lead_speed number
---@return number
local function cruise(me, gap, lead_speed)
  local spare = gap - me.min_gap
  local following = GAP_GAIN * (spare - HEADWAY * me.speed) + SPEED_GAIN * (lead_speed - me.speed)
  local closing = math.max(0, me.speed - lead_speed)
  local stopping = -closing ^ 2 / (2 * math.max(spare, 0.1))
  if stopping < -me.brake / 2 then
    following = math.min(following, stopping)
  end
  return math.min(following, SPEED_GAIN * (me.desired_speed - me.speed), MOST_ACCELERATION)
end

byway.define.driver("idm", {
  extends = "idm",
  vary = function(me)
    human.vary(me)
    me.cruises = math.random() < share
  end,
  accelerate = function(me, gap, lead_speed)
    return (me.cruises and cruise or human.accelerate)(me, gap, lead_speed)
  end,
})
