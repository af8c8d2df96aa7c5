-- Signals hold their green for a bus, or bring it on. Otherwise they run the stock actuated plan. To see it at work:
--   byway town --mod bus_priority
local masks = require("rules.signal_masks")
local plans = require("rules.signal_plans")

local range = byway.setting("range", { default = 120, min = 20, max = 140, about = "At which a bus is seen, in m." })
local longest = byway.setting("longest_green", { default = 60, min = 10, max = 180, about = "For buses, in s." })

-- The turn of the nearest bus, if one is coming.
---@param junction byway.Junction
---@return byway.Turn?
local function bus_turn(junction)
  local nearest = nil
  for _, coming in ipairs(junction:approaching(range)) do
    if coming.vehicle.kind:find("bus") and (not nearest or coming.distance < nearest.distance) then
      nearest = coming
    end
  end
  return nearest and nearest.turn
end

---@type signals.Plan
local function buses_first(junction, state)
  local turn, elapsed = bus_turn(junction), byway.time() - state.since
  if turn and elapsed >= junction.params.min_green and elapsed < longest then
    for step = 0, #state.phases - 1 do
      local phase = (state.phase + step - 1) % #state.phases + 1
      if masks.has(state.phases[phase].green_mask, turn) then
        return phase, 0.5
      end
    end
  end
  return plans.actuated(junction, state)
end

byway.define.junction("signals", { extends = "signals", params = { plan = buses_first } })
