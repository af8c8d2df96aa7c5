-- A ramp meter: each driver stops at the line, and one is let go every few seconds. To see it at work:
--   byway onramp --mod ramp_meter --set ramp_rule=ramp_meter:meter
local code = require("rules.highway_code")

local HOUR = 3600

local rate = byway.setting("meter_rate", { default = 450, min = 60, max = 900, about = "Vehicles let go in an hour." })

byway.define.junction("ramp_meter:meter", {
  params = { per_hour = rate },

  prepare = function(junction)
    for _, arm in ipairs(junction.arms) do
      code.mark_arm(junction, arm, "stop")
    end
  end,

  admit = function(junction, vehicle)
    local state, now = junction.state, byway.time()
    if now < (state.next_release or 0) or not code.has_stopped(vehicle) then
      return false
    end
    state.next_release = now + HOUR / junction.params.per_hour
    return true
  end,
})
