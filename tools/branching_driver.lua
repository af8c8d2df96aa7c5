-- A mod's own driver, for the benchmark: it has four regimes, where the stock one has a single formula.
local SIGHT = 120 -- m

-- The braking that brings it down to the leader's speed just as the gap shrinks to the wanted one.
---@param closing number
---@param spare number
---@return number
local function braking_to_match(closing, spare)
  return closing * closing / (2 * math.max(spare, 0.1))
end

byway.define.driver("regimes", {
  extends = "idm",
  params = { gain = 0.25, damping = 0.8 },
  accelerate = function(me, gap, lead_speed)
    local free = me.accel * (1 - (me.speed / me.desired_speed) ^ 2)
    local closing = me.speed - lead_speed
    local spare = gap - me.min_gap - me.headway * lead_speed
    if gap > SIGHT then
      return free
    elseif gap < me.min_gap then
      return -2 * me.brake
    elseif closing > 0 and braking_to_match(closing, spare) > me.brake / 2 then
      return -math.min(braking_to_match(closing, spare), 3 * me.brake)
    end
    return math.min(free, me.gain * (gap - me.min_gap - me.headway * me.speed) - me.damping * math.min(closing, 2))
  end,
})

byway.define.default("driver", "regimes")
