-- Traffic signals. A plan asks for a phase; this controller adds amber and all-red.
local code = require("rules.highway_code")
local phases = require("rules.signal_phases")
local plans = require("rules.signal_plans")

local REACTION, DECELERATION = 1.0, 3.05 -- of the Institute of Transportation Engineers' formula for amber
local SHORTEST_AMBER = 3
local CONTESTED_RANGE = 40
local INSTANT = 1e-3
local BOX_DEPTH = 4

local turn_on_red = byway.setting("turn_on_red", {
  default = false,
  about = "Whether drivers may turn towards the kerb at a red light, after stopping.",
})
local usual_plan = byway.setting("signal_plan", {
  default = "actuated",
  choices = { "fixed", "actuated", "max_pressure" },
  about = "For signals that name none.",
})

-- In whole steps, so that a fixed plan's cycle is exact.
---@param junction byway.Junction
---@return number
local function amber_for(junction)
  local seconds = SHORTEST_AMBER
  for _, arm in ipairs(junction.arms) do
    seconds = math.max(seconds, #arm.entries > 0 and REACTION + arm.road.speed / (2 * DECELERATION) or 0)
  end
  return math.ceil(seconds * 10 - INSTANT) / 10
end

---@param params table
---@param turn byway.Turn
---@return boolean
local function may_go_on_red(params, turn)
  return params.turn_on_red and turn.direction ~= "straight" and not turn.across and turn.direction ~= "back"
end

-- Whether somebody with green is about to turn across this turn's way. `yields` cannot say so, for it knows no phase.
---@param phase signals.Phase
---@param turn byway.Turn
---@return boolean
local function is_contested(phase, turn)
  for _, green in ipairs(phase.turns) do
    if green.across and green:meets(turn) and green:demand(CONTESTED_RANGE) > 0 then
      return true
    end
  end
  return false
end

-- The seconds for which a green that has just begun is still only for bicycles.
---@param junction byway.Junction
---@param state signals.State
---@return number
local function head_start_left(junction, state)
  return state.stage == "green" and state.before and state.since + junction.params.early_green - byway.time() or 0
end

local aspects = {}

-- Turns that the next phase also serves stay green through the change.
---@param state signals.State
---@param count integer of turns
---@return string[] by turn index, until the next call
local function plain_aspects(state, count)
  local green = state.phases[state.phase].is_green
  local coming = state.stage == "green" and green or state.phases[state.next].is_green
  local ending = state.stage == "amber" and "closing" or "closed"
  for index = 1, count do
    aspects[index] = green[index] and (coming[index] and "open" or ending) or "closed"
  end
  return aspects
end

-- For turns that may go on red, or that are only for bicycles as yet.
---@param junction byway.Junction
---@param state signals.State
---@param is_early boolean
local function make_exceptions(junction, state, is_early)
  local green = state.phases[state.phase].is_green
  for index, turn in ipairs(junction.turns) do
    local is_new = is_early and green[index] and not state.phases[state.before].is_green[index]
    if is_new and not code.is_for_bicycles(turn.entry) then
      turn:set("closed", "bicycle")
      aspects[index] = false
    elseif not green[index] and may_go_on_red(junction.params, turn) then
      aspects[index] = "open"
    end
  end
end

---@param junction byway.Junction
---@param state signals.State
local function show(junction, state)
  local list = plain_aspects(state, state.turn_count)
  local is_early = head_start_left(junction, state) > INSTANT
  if is_early or junction.params.turn_on_red then
    make_exceptions(junction, state, is_early)
  end
  junction:set_aspects(list)
end

---@param junction byway.Junction
---@param lane byway.Lane
local function mark_entry(junction, lane)
  local params = junction.params
  if code.is_for_bicycles(lane) then
    junction:mark(lane, "stop", "cycle_signal_head")
    return
  end
  local depth = params.bike_box == true and BOX_DEPTH or params.bike_box or 0
  lane:keep_box(depth)
  junction:mark(lane, "stop", "signal_head", "cycle_lane")
  if params.early_green > 0 and lane:allows("bicycle") then
    junction:mark(lane, nil, "cycle_signal_head")
  end
end

---@param junction byway.Junction
---@param state signals.State
---@param stage "green"|"amber"|"all_red"
local function begin(junction, state, stage)
  state.stage, state.since = stage, byway.time()
  show(junction, state)
end

---@param junction byway.Junction
---@return signals.Plan
local function plan_of(junction)
  local plan = junction.params.plan
  return type(plan) == "function" and plan or assert(plans[plan], ("there is no signal plan '%s'"):format(plan))
end

---@param junction byway.Junction
local function prepare(junction)
  ---@type signals.State
  local state, params = junction.state, junction.params
  state.phases = params.phases and phases.read(junction, params.phases) or phases.work_out(junction)
  state.faults = params.phases and phases.faults(junction, state.phases) or {}
  for _, fault in ipairs(state.faults) do
    print(("warning: signals at (%.0f, %.0f): %s"):format(junction.x, junction.y, fault))
  end
  if #state.phases == 0 then
    return
  end
  state.amber = params.amber or amber_for(junction)
  state.served, state.turn_count = state.served or {}, #junction.turns
  if not (state.phases[state.phase] and state.phases[state.next or 1]) then
    state.phase, state.next = plan_of(junction) == plans.fixed and plans.fixed_position(junction, state) or 1, nil
    state.stage, state.since = "green", byway.time()
  end
  state.before = state.phases[state.before or 0] and state.before
  show(junction, state)
  for _, arm in ipairs(junction.arms) do
    for _, lane in ipairs(arm.entries) do
      mark_entry(junction, lane)
    end
  end
end

---@param junction byway.Junction
---@return number?
local function update(junction)
  ---@type signals.State
  local state = junction.state
  state.turn_count = state.turn_count or #junction.turns -- a save of format 1 may lack it
  if #state.phases == 0 then
    return nil
  elseif state.stage ~= "green" then
    local left = state.since + (state.stage == "amber" and state.amber or junction.params.all_red) - byway.time()
    if left > INSTANT then
      return left
    elseif state.stage == "all_red" then
      state.before, state.phase, state.next = state.phase, assert(state.next), nil
    end
    begin(junction, state, state.stage == "amber" and "all_red" or "green")
    return update(junction)
  elseif state.before and junction.params.early_green > 0 then
    local left = head_start_left(junction, state)
    if left > INSTANT then
      return left
    end
    state.before = nil
    show(junction, state)
  end
  local plan = plan_of(junction)
  local wanted, wait = plan(junction, state)
  assert(state.phases[wanted], "a signal plan must return the number of a phase")
  state.served[state.phase] = byway.time()
  if wanted == state.phase then
    return plan == plans.actuated and plans.await_actuation(junction, state) or wait or 1
  end
  state.next = wanted
  begin(junction, state, "amber")
  return state.amber
end

byway.define.junction("signals", {
  params = {
    plan = usual_plan, -- or a function like those of rules.signal_plans
    protect = "auto", -- or "always" or "never": a phase of their own for turns across oncoming traffic
    turn_on_red = turn_on_red,
    bike_box = false, -- or true, or its depth
    early_green = 0, -- the seconds by which bicycles go first
    cycle_phase = false, -- a phase of their own for cycle lanes, and none with the rest
    all_red = 1.5,
    gap = 4,
    -- For a fixed plan:
    green = 22,
    protected_green = 8,
    offset = 0,
    -- For the others:
    min_green = 5,
    max_green = 32,
    max_cycle = 100, -- of green, shared among the phases
    max_red = 90,
    extension_range = 28,
    call_range = 55,
  },
  counts_as = "signals",
  gathers = 32,
  precedence = 10,
  prepare = prepare,
  update = update,

  yields = function(mine, theirs, junction)
    local crosses_on_red = may_go_on_red(junction.params, mine) and (theirs.side == "left" or theirs.side == "right")
    return crosses_on_red or code.turner_yields(mine, theirs)
  end,

  admit = function(junction, vehicle, turn)
    if not may_go_on_red(junction.params, turn) then
      return true
    end
    local phase = junction.state.phases[junction.state.phase]
    return phase.is_green[turn.index] or code.has_stopped(vehicle) and not is_contested(phase, turn)
  end,
})
