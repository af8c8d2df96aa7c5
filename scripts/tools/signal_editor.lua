-- Editing the phases of signals: a timeline of the cycle, and on the junction a marker for each movement.
local markers = require("tools.markers")
local masks = require("rules.signal_masks")
local maths = require("maths")
local theme = require("ui.theme")
local ui = require("ui.kit")
local units = require("ui.units")

local draw, sketch = byway.draw, byway.sketch

local signal_editor = {}

local PLANS = {
  { value = "fixed", label = "Fixed" },
  { value = "actuated", label = "Actuated" },
  { value = "max_pressure", label = "Max pressure" },
}
local GREEN, AMBER, RED = "#00875f", "#f0a81e", "#8c2a22"
local BAR_HEIGHT, MOST_PHASES, MOST_WARNINGS = 30, 8, 4
local NEW_GREEN = 10

---@alias tools.SetParams fun(name: string, params: table<string, any>) `false` takes a param away

local selected = 1

---The phases in force, as a plan made by hand.
---@param junction byway.Junction
---@return signals.Stage[]
local function stages_of(junction)
  local stages = {}
  for index, phase in ipairs(junction.state.phases) do
    stages[index] = { turns = {}, green = masks.fixed_green(phase, junction.params) }
    local listed = {}
    for _, turn in ipairs(masks.turns(junction, phase.green_mask)) do
      local key = turn.from.index .. " " .. turn.to.index
      if not listed[key] then
        listed[key] = true
        table.insert(stages[index].turns, { turn.from.road, turn.to.road })
      end
    end
  end
  return stages
end

---@param junction byway.Junction
---@return signals.Phase?
local function selected_phase(junction)
  local phases = junction.state.phases or {}
  selected = maths.clamp(selected, 1, #phases)
  return phases[selected]
end

---@param junction byway.Junction
---@param movement tools.Movement
---@param is_green boolean
---@return signals.Stage[]
local function stages_toggling(junction, movement, is_green)
  local stages = stages_of(junction)
  local turns = assert(stages[selected].turns)
  for index = #turns, 1, -1 do
    if turns[index][1] == movement.from.road and turns[index][2] == movement.to.road then
      table.remove(turns, index)
    end
  end
  if not is_green then
    table.insert(turns, { movement.from.road, movement.to.road })
  end
  return stages
end

---@param junction byway.Junction
---@param set tools.SetParams
---@return tools.Marker[]
function signal_editor.markers(junction, set)
  local list, phase = {}, selected_phase(junction)
  for _, movement in ipairs(phase and markers.movements(junction) or {}) do
    local is_green = false
    for _, turn in ipairs(movement.turns) do
      is_green = is_green or phase ~= nil and masks.has(phase.green_mask, turn)
    end
    list[#list + 1] = movement.turns[1]
      and {
        arm = movement.from,
        movement = movement,
        label = movement.label,
        colour = is_green and GREEN or "#5d6470",
        press = function()
          set("Change a phase", { phases = stages_toggling(junction, movement, is_green) })
        end,
      }
  end
  return list
end

---@param junction byway.Junction
function signal_editor.draw(junction)
  local phase = selected_phase(junction)
  for _, turn in ipairs(phase and masks.turns(junction, phase.green_mask) or {}) do
    sketch.path(turn, { colour = "#2fd69bd0", width = 2.5, arrow = true })
  end
end

-- Seconds into the phase that is running, from the start of its green.
---@param junction byway.Junction
---@param green number
---@return number
local function progress(junction, green)
  local state = junction.state
  local elapsed = byway.time() - state.since
  if state.stage == "green" then
    return math.min(elapsed, green)
  end
  return green + (state.stage == "all_red" and state.amber or 0) + elapsed
end

---Draws the cycle, selects the phase that is clicked, and gives the cycle's length.
---@param junction byway.Junction
---@return number
local function timeline(junction)
  local state, all_red, cycle = junction.state, junction.params.all_red, 0
  for _, phase in ipairs(state.phases) do
    cycle = cycle + masks.fixed_green(phase, junction.params) + state.amber + all_red
  end
  local area = ui.area("Timeline", BAR_HEIGHT + 8)
  local x, y, scale, now = area.x, area.y + 4, area.width / cycle, area.x
  for index, phase in ipairs(state.phases) do
    local green = masks.fixed_green(phase, junction.params)
    local width = (green + state.amber + all_red) * scale
    draw.box(x, y, width, BAR_HEIGHT, { colour = RED })
    draw.box(x, y, (green + state.amber) * scale, BAR_HEIGHT, { colour = AMBER })
    draw.box(x, y, green * scale, BAR_HEIGHT, { colour = index == selected and GREEN or "#7fb8a5" })
    draw.text(tostring(index), x + green * scale / 2, y + BAR_HEIGHT / 2, theme.lettering(theme.WHITE, 13, true, 0.5))
    draw.name("Phase " .. index, x, y, width, BAR_HEIGHT)
    now = index == state.phase and x + math.min(progress(junction, green) * scale, width) or now
    if area.clicked and area.pointer_x >= x and area.pointer_x < x + width then
      selected = index
    end
    x = x + width
  end
  draw.line(now, area.y + 1, now, area.y + area.height - 1, { colour = theme.INK, width = 2 })
  return cycle
end

---@param junction byway.Junction
---@param set tools.SetParams
local function phase_buttons(junction, set)
  local count = #junction.state.phases
  ---@param name string
  ---@param to integer? where the selected phase goes, if anywhere
  local function rearrange(name, to)
    local stages = stages_of(junction)
    local stage = table.remove(stages, selected)
    if to then
      table.insert(stages, to, stage)
      selected = to
    end
    set(name, { phases = stages })
  end
  if ui.button("Add a phase", { icon = "plus", enabled = count < MOST_PHASES }) then
    local stages = stages_of(junction)
    selected = selected + 1
    table.insert(stages, selected, { turns = {}, green = NEW_GREEN })
    set("Add a phase", { phases = stages })
  elseif ui.button("Earlier", { icon = "left", icon_only = true, enabled = selected > 1 }) then
    rearrange("Move a phase", selected - 1)
  elseif ui.button("Later", { icon = "right", icon_only = true, enabled = selected < count }) then
    rearrange("Move a phase", selected + 1)
  elseif ui.button("Remove phase", { icon = "minus", icon_only = true, enabled = count > 1 }) then
    rearrange("Remove a phase")
  elseif
    ui.button(
      "Work the phases out afresh",
      { icon = "undo", icon_only = true, enabled = junction.params.phases ~= nil }
    )
  then
    set("Reset the phases", { phases = false })
  end
end

---@param junction byway.Junction
---@param phase signals.Phase
---@param cycle number
---@param set tools.SetParams
local function timing_controls(junction, phase, cycle, set)
  local params, seconds = junction.params, { step = 1, unit = "s" }
  if params.plan ~= "fixed" then
    local longest = ui.slider_on_release("Longest green", params.max_green, math.ceil(params.min_green), 90, seconds)
    return longest and set("Time the signals", { max_green = longest })
  end
  local green = ui.slider_on_release("Green", masks.fixed_green(phase, junction.params), 3, 90, seconds)
  local offset =
    ui.slider_on_release("Offset in a cycle of " .. units.duration(cycle), params.offset, 0, math.ceil(cycle), seconds)
  if green then
    local stages = stages_of(junction)
    stages[selected].green = green
    set("Time a phase", { phases = stages })
  elseif offset then
    set("Time the signals", { offset = offset })
  end
end

---@param junction byway.Junction
---@param set tools.SetParams
function signal_editor.controls(junction, set)
  local phase = selected_phase(junction)
  if not phase then
    return
  end
  local plan, changed = ui.choice("", junction.params.plan, PLANS)
  if changed then
    return set("Choose a signal plan", { plan = plan })
  end
  local cycle = timeline(junction)
  ui.row(phase_buttons, junction, set)
  timing_controls(junction, assert(selected_phase(junction)), cycle, set)
  local faults = junction.state.faults
  for index = 1, math.min(#faults, MOST_WARNINGS) do
    ui.warning(faults[index]:gsub("^%l", string.upper) .. ".")
  end
  if #faults > MOST_WARNINGS then
    ui.text(("And %d more."):format(#faults - MOST_WARNINGS), { faint = true })
  end
end

return signal_editor
