-- When a green ends, and which phase comes next. A plan is asked while a phase is green, and returns the phase that it
-- wants and, if that is the same one, the seconds until it should be asked again.
local masks = require("rules.signal_masks")

local plans = {}

---@class signals.State
---@field phases signals.Phase[]
---@field phase integer the one that is green, or was last
---@field before integer? the one that was green last, while bicycles have their head start
---@field next integer? the one that is coming, during amber and all-red
---@field stage "green"|"amber"|"all_red"
---@field since number the time at which the stage began
---@field served number[] by phase: when it was last green
---@field amber number
---@field faults string[]

---@alias signals.Plan fun(junction: byway.Junction, state: signals.State): integer, number?

local POLL = 0.5
local IDLE = 60
local INSTANT = 1e-3
local QUEUE_RANGE = 70

---Where a fixed plan stands now: the phase, and the seconds since its green began.
---@param junction byway.Junction
---@param state signals.State
---@return integer, number
function plans.fixed_position(junction, state)
  local params = junction.params
  local lost = state.amber + params.all_red
  local cycle = 0
  for _, phase in ipairs(state.phases) do
    cycle = cycle + masks.fixed_green(phase, params) + lost
  end
  local elapsed = (byway.time() - params.offset + INSTANT) % cycle
  local index = 1
  while index < #state.phases and elapsed >= masks.fixed_green(state.phases[index], params) + lost do
    elapsed = elapsed - masks.fixed_green(state.phases[index], params) - lost
    index = index + 1
  end
  return index, elapsed
end

---Each phase has its time, by the clock, so junctions with one cycle keep their offsets for ever.
---@type signals.Plan
function plans.fixed(junction, state)
  local index, elapsed = plans.fixed_position(junction, state)
  local left = masks.fixed_green(state.phases[index], junction.params) - elapsed
  if left > 0 then
    return index, left
  end
  return index % #state.phases + 1, POLL
end

-- The seconds for which the green has been on, and those up to which traffic may extend it.
---@param params table
---@param state signals.State
---@param phase signals.Phase
---@return number, number
local function green_times(params, state, phase)
  local longest = math.min(params.max_green, params.max_cycle / #state.phases) / (phase.is_protected and 2 or 1)
  return byway.time() - state.since - params.early_green, longest
end

---A green lasts while its traffic keeps coming, up to a limit. Phases that nobody waits for are skipped.
---@type signals.Plan
function plans.actuated(junction, state)
  local params, current = junction.params, state.phases[state.phase]
  local elapsed, longest = green_times(params, state, current)
  if elapsed < params.min_green - INSTANT then
    return state.phase, params.min_green - elapsed
  end
  if elapsed < longest - INSTANT and junction:demand(current.call_mask, params.extension_range, true) > 0 then
    return state.phase, math.min(POLL, longest - elapsed)
  end
  for step = 1, #state.phases - 1 do
    local index = (state.phase + step - 1) % #state.phases + 1
    if junction:demand(masks.without(state.phases[index].call_mask, current.green_mask), params.call_range) > 0 then
      return index
    end
  end
  return state.phase, POLL
end

---In place of asking `actuated` again and again, this has the core watch for the traffic that would end the green.
---@param junction byway.Junction
---@param state signals.State
---@return number seconds until it must be asked anyway
function plans.await_actuation(junction, state)
  local params, current = junction.params, state.phases[state.phase]
  local elapsed, longest = green_times(params, state, current)
  local held = masks.neither(current.green_mask, current.call_mask)
  local least_left = math.max(params.min_green - elapsed, 0)
  if longest - elapsed > least_left + INSTANT then
    junction:await(held, params.call_range, current.call_mask, params.extension_range, least_left)
    return longest - elapsed
  elseif least_left > INSTANT then
    return least_left
  end
  junction:await(held, params.call_range)
  return IDLE
end

-- Those who wait for its turns, less those already on the lanes that they lead to, as far as a queue reaches.
---@param junction byway.Junction
---@param phase signals.Phase
---@return number
local function pressure(junction, phase)
  local total = 0
  for _, turn in ipairs(masks.turns(junction, phase.green_mask)) do
    local waiting = turn:demand(QUEUE_RANGE, true)
    if waiting > 0 then
      total = total + math.max(waiting - turn.exit.count * math.min(1, QUEUE_RANGE / turn.exit.length) / 2, 0.1)
    end
  end
  return total
end

---Varaiya's max-pressure: the phase that relieves most goes next, unless another's traffic has waited too long.
---@type signals.Plan
function plans.max_pressure(junction, state)
  local params, now = junction.params, byway.time()
  local elapsed = now - state.since - params.early_green
  if elapsed < params.min_green - INSTANT then
    return state.phase, params.min_green - elapsed
  end
  -- Changing phase costs an amber, so the one that is green gets a head start.
  local best, most = state.phase, 1.5 * pressure(junction, state.phases[state.phase])
  for index, phase in ipairs(state.phases) do
    local overdue = now - (state.served[index] or 0) > params.max_red
      and junction:demand(phase.call_mask, params.call_range) > 0
    local score = overdue and 1e6 - (state.served[index] or 0) / 1e3 or pressure(junction, phase)
    if index ~= state.phase and score > most then
      best, most = index, score
    end
  end
  return best, 4 * POLL
end

return plans
