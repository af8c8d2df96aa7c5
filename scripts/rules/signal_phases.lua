-- Which turns are green together: worked out for any junction, or read from a plan made by hand.
local code = require("rules.highway_code")
local compass = require("study.compass")

local phases = {}

---@class signals.Draft a phase while it is planned, until rules.signal_masks packs it
---@field turns byway.Turn[] that are green in it
---@field is_green boolean[] by turn index
---@field callers byway.Turn[] whose traffic asks for it
---@field green number? seconds, in a fixed plan
---@field is_protected boolean? it only serves turns across oncoming traffic

---@class signals.Stage one phase of a plan made by hand
---@field from byway.Road[]? every turn from these roads
---@field directions string[]? but only those that go these ways
---@field turns byway.Road[][]? and these, each as { from, to }
---@field green number?

local OPPOSITE = math.rad(135)

---@param turns byway.Turn[]
---@return signals.Draft
local function new_phase(turns)
  local phase = { turns = {}, is_green = {}, callers = turns }
  for _, turn in ipairs(turns) do
    table.insert(phase.turns, turn)
    phase.is_green[turn.index] = true
  end
  return phase
end

---@param turns byway.Turn[]
---@param wanted fun(turn: byway.Turn): boolean?
---@return byway.Turn[]
local function select_turns(turns, wanted)
  local chosen = {}
  for _, turn in ipairs(turns) do
    if wanted(turn) then
      table.insert(chosen, turn)
    end
  end
  return chosen
end

-- Two turns may share a green if they never meet, merely merge side by side, or one gives way to the other.
---@param a byway.Turn
---@param b byway.Turn
---@return boolean
local function clash(a, b)
  local opposed_turners = a.across and b.across and a:side_from(b) == "ahead"
  return a.from ~= b.from
    and a:meets(b)
    and not (opposed_turners or code.turner_yields(a, b) or code.turner_yields(b, a))
end

---@param ones byway.Turn[]
---@param others byway.Turn[]
---@param test fun(a: byway.Turn, b: byway.Turn): boolean
---@return boolean
local function any_pair(ones, others, test)
  for _, one in ipairs(ones) do
    for _, other in ipairs(others) do
      if test(one, other) then
        return true
      end
    end
  end
  return false
end

---@param a byway.Turn
---@param b byway.Turn
---@return boolean
local function meet(a, b)
  return a:meets(b)
end

-- The main road goes first, so that offsets time its green. Of equals, that is the one nearest to east and west.
---@param junction byway.Junction
---@return byway.Arm[]
local function main_road_first(junction)
  local arms, weights = junction.arms, {}
  for index, arm in ipairs(arms) do
    weights[index] = arm.road.rank + math.abs(math.cos(arm.heading)) / 2
  end
  table.sort(arms, function(a, b)
    local difference = weights[a.index] - weights[b.index]
    return difference > 0 or difference == 0 and a.index < b.index
  end)
  return arms
end

---@param junction byway.Junction
---@param turn byway.Turn
---@return boolean
local function has_own_phase(junction, turn)
  return junction.params.cycle_phase and code.is_for_bicycles(turn.entry)
end

-- Each arm joins the first group that it faces, or else runs beside, without a clash.
---@param junction byway.Junction
---@return byway.Turn[][]
local function group_arms(junction)
  local groups = {}
  for _, arm in ipairs(main_road_first(junction)) do
    local own = select_turns(junction.turns, function(turn)
      return turn.from == arm and not has_own_phase(junction, turn)
    end)
    local home
    for _, group in ipairs(groups) do
      local faces = code.angle_between(group[1].from.heading, arm.heading) > OPPOSITE
      if not home and not any_pair(own, group, faces and clash or meet) then
        home = group
      end
    end
    if home then
      table.move(own, 1, #own, #home + 1, home)
    elseif #own > 0 then
      table.insert(groups, own)
    end
  end
  return groups
end

-- A turn gets a phase of its own if it has a lane of its own and would have to cross two oncoming lanes or more.
---@param turn byway.Turn
---@param group byway.Turn[]
---@param policy string
---@return boolean
local function needs_protection(turn, group, policy)
  local oncoming = select_turns(group, function(other)
    return other.direction == "straight"
      and other.from ~= turn.from
      and other.entry:allows("motor")
      and turn:meets(other)
  end)
  local shares_lane = #select_turns(turn.entry.turns, function(other)
    return not other.across
  end) > 0
  return turn.across
    and #oncoming > 0
    and (policy == "always" or policy == "auto" and #oncoming > 1 and not shares_lane)
end

-- A lane that meets nothing green in a phase may as well be green in it too.
---@param junction byway.Junction
---@param phase signals.Draft
local function add_free_lanes(junction, phase)
  for _, arm in ipairs(junction.arms) do
    for _, lane in ipairs(arm.entries) do
      local turns = lane.turns
      if #turns > 0 and not phase.is_green[turns[1].index] and not any_pair(turns, phase.turns, meet) then
        for _, turn in ipairs(turns) do
          table.insert(phase.turns, turn)
          phase.is_green[turn.index] = true
        end
      end
    end
  end
end

---Opposite arms go together. Turns across them are permitted, after a protected phase where they need one.
---@param junction byway.Junction
---@return signals.Draft[]
function phases.work_out(junction)
  local list = {}
  for _, group in ipairs(group_arms(junction)) do
    local protected = select_turns(group, function(turn)
      return needs_protection(turn, group, junction.params.protect)
    end)
    if #protected > 0 then
      table.insert(list, new_phase(protected))
      list[#list].is_protected = true
    end
    table.insert(list, new_phase(group))
  end
  local cycling = select_turns(junction.turns, function(turn)
    return has_own_phase(junction, turn)
  end)
  if #cycling > 0 then
    table.insert(list, new_phase(cycling))
    list[#list].is_protected = true
  end
  for _, phase in ipairs(list) do
    add_free_lanes(junction, phase)
  end
  return list
end

---@param list any[]?
---@param wanted any
---@return boolean
local function holds(list, wanted)
  for _, item in ipairs(list or {}) do
    if item == wanted then
      return true
    end
  end
  return false
end

---@param stage signals.Stage
---@param turn byway.Turn
---@return boolean
local function stage_serves(stage, turn)
  for _, pair in ipairs(stage.turns or {}) do
    if pair[1] == turn.from.road and pair[2] == turn.to.road then
      return true
    end
  end
  return holds(stage.from, turn.from.road) and (not stage.directions or holds(stage.directions, turn.direction))
end

---A plan names roads, not lanes, so a lane that is added later is served with the rest.
---@param junction byway.Junction
---@param stages signals.Stage[]
---@return signals.Draft[]
function phases.read(junction, stages)
  local list = {}
  for index, stage in ipairs(stages) do
    list[index] = new_phase(select_turns(junction.turns, function(turn)
      return stage_serves(stage, turn)
    end))
    list[index].green = stage.green
  end
  return list
end

---@param turn byway.Turn
---@return string
local function describe(turn)
  local name = turn.from.road.name
  return ("%s from the %s%s"):format(
    turn.direction,
    compass.name(turn.from.heading),
    name and " (" .. name .. ")" or ""
  )
end

---What is wrong with a plan, a line for each fault.
---@param junction byway.Junction
---@param list signals.Draft[]
---@return string[]
function phases.faults(junction, list)
  local faults, told, served = {}, {}, {}
  local function tell(fault)
    if not told[fault] then
      told[fault] = true
      table.insert(faults, fault)
    end
  end
  for number, phase in ipairs(list) do
    for index, turn in ipairs(phase.turns) do
      served[turn.index] = true
      for later = index + 1, #phase.turns do
        if clash(turn, phase.turns[later]) then
          tell(("phase %d is green for both %s and %s"):format(number, describe(turn), describe(phase.turns[later])))
        end
      end
    end
  end
  for _, turn in ipairs(junction.turns) do
    if not served[turn.index] then
      tell(("%s is never green"):format(describe(turn)))
    end
  end
  return faults
end

return phases
