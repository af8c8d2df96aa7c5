-- Traffic signals. A plan asks for a phase; this controller adds amber and all-red.
local code = require("rules.highway_code")
local masks = require("rules.signal_masks")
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
---@param junction byway.Junction
---@param phase signals.Phase
---@param turn byway.Turn
---@return boolean
local function is_contested(junction, phase, turn)
  for _, green in ipairs(masks.turns(junction, phase.green_mask)) do
    if green.across and green:meets(turn) and green:demand(CONTESTED_RANGE) > 0 then
      return true
    end
  end
  return false
end

-- The seconds for which a green that has just begun is still only for bicycles.
---@param params table
---@param state signals.State
---@return number
local function head_start_left(params, state)
  return state.stage == "green" and state.before and state.since + params.early_green - byway.time() or 0
end

-- For turns that may go on red, or that are only for bicycles as yet.
---@param junction byway.Junction
---@param state signals.State
---@param aspects string
---@param is_early boolean
---@return string
local function with_exceptions(junction, state, aspects, is_early)
  local letters = {}
  for index, turn in ipairs(junction.turns) do
    local is_green = masks.has(state.phases[state.phase].green_mask, turn)
    local is_new = is_early and is_green and not masks.has(state.phases[state.before].green_mask, turn)
    letters[index] = not is_green and may_go_on_red(junction.params, turn) and "G" or aspects:sub(index, index)
    if is_new and not code.is_for_bicycles(turn.entry) then
      turn:set("closed", "bicycle")
      letters[index] = "-"
    end
  end
  return table.concat(letters)
end

---@param junction byway.Junction
---@param params table
---@param state signals.State
local function show(junction, params, state)
  local green = state.phases[state.phase].green_mask
  local coming = state.stage == "green" and green or state.phases[state.next].green_mask
  local aspects = masks.aspects[state.stage](green, coming)
  local is_early = params.early_green > 0 and head_start_left(params, state) > INSTANT
  if is_early or params.turn_on_red then
    aspects = with_exceptions(junction, state, aspects, is_early)
  end
  junction:set_aspects(aspects)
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
---@param params table
---@param state signals.State
---@param stage "green"|"amber"|"all_red"
local function begin(junction, params, state, stage)
  state.stage, state.since = stage, byway.time()
  show(junction, params, state)
end

---@param params table
---@return signals.Plan
local function plan_of(params)
  local plan = params.plan
  return type(plan) == "function" and plan or plans[plan] or error(("there is no signal plan '%s'"):format(plan))
end

---@param junction byway.Junction
---@param vehicle byway.Vehicle
---@param turn byway.Turn
---@return boolean
local function admit(junction, vehicle, turn)
  if not may_go_on_red(junction.params, turn) then
    return true
  end
  local phase = junction.state.phases[junction.state.phase]
  return masks.has(phase.green_mask, turn) or code.has_stopped(vehicle) and not is_contested(junction, phase, turn)
end

---@param junction byway.Junction
local function prepare(junction)
  ---@type signals.State
  local state, params = junction.state, junction.params
  if not params.turn_on_red then
    code.spare(junction, admit)
  end
  local drafts = params.phases and phases.read(junction, params.phases) or phases.work_out(junction)
  state.phases = masks.pack(junction, drafts)
  state.faults = params.phases and phases.faults(junction, drafts) or {}
  for _, fault in ipairs(state.faults) do
    print(("warning: signals at (%.0f, %.0f): %s"):format(junction.x, junction.y, fault))
  end
  if #state.phases == 0 then
    return
  end
  state.amber = params.amber or amber_for(junction)
  state.served = state.served or {}
  if not (state.phases[state.phase] and state.phases[state.next or 1]) then
    state.phase, state.next = plan_of(params) == plans.fixed and plans.fixed_position(junction, state) or 1, nil
    state.stage, state.since = "green", byway.time()
  end
  state.before = state.phases[state.before or 0] and state.before
  show(junction, params, state)
  for _, arm in ipairs(junction.arms) do
    for _, lane in ipairs(arm.entries) do
      mark_entry(junction, lane)
    end
  end
end

-- Goes on through amber, all-red and the bicycles' head start. Returns the seconds left of those, if any are.
---@param junction byway.Junction
---@param params table
---@param state signals.State
---@return number?
local function finish_change(junction, params, state)
  while state.stage ~= "green" do
    local left = state.since + (state.stage == "amber" and state.amber or params.all_red) - byway.time()
    if left > INSTANT then
      return left
    elseif state.stage == "all_red" then
      state.before, state.phase, state.next = state.phase, assert(state.next), nil
    end
    begin(junction, params, state, state.stage == "amber" and "all_red" or "green")
  end
  if state.before and params.early_green > 0 then
    local left = head_start_left(params, state)
    if left > INSTANT then
      return left
    end
    state.before = nil
    show(junction, params, state)
  end
  return nil
end

---@param junction byway.Junction
---@return number?
local function update(junction)
  ---@type signals.State
  local state, params = junction.state, junction.params
  if #state.phases == 0 then
    return nil
  elseif not state.phases[state.phase].green_mask then -- as in some saves of format 1
    state.phases = masks.pack(junction, state.phases --[[@as any]])
  end
  local left = finish_change(junction, params, state)
  if left then
    return left
  end
  local plan = plan_of(params)
  local wanted, wait = plan(junction, state)
  assert(state.phases[wanted], "a signal plan must return the number of a phase")
  state.served[state.phase] = byway.time()
  if wanted == state.phase then
    return plan == plans.actuated and plans.await_actuation(junction, state) or wait or 1
  end
  state.next = wanted
  begin(junction, params, state, "amber")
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
  admit = admit,

  yields = function(mine, theirs, junction)
    local crosses_on_red = may_go_on_red(junction.params, mine) and (theirs.side == "left" or theirs.side == "right")
    return crosses_on_red or code.turner_yields(mine, theirs)
  end,
})
