-- Drawing roads: a click starts one, each further click ends it and starts the next. A curve takes a click between.
local cross_section = require("tools.cross_section")
local edits = require("tools.edits")
local maths = require("maths")
local planning = require("tools.planning")
local snapping = require("tools.snapping")
local theme = require("ui.theme")
local ui = require("ui.kit")
local units = require("ui.units")

local map, sketch, view = byway.map, byway.sketch, byway.view

local HIGHEST_LEVEL = 3
local GUIDE_PIXELS = 2000
local SHAPES = {
  { value = "straight", label = "Straight", icon = "straight" },
  { value = "curved", label = "Curved", icon = "curve" },
}

local chosen = view.memory("tools.road")
chosen.shape, chosen.level = chosen.shape or "straight", chosen.level or 0

---@type tools.Anchor?, tools.Anchor?, tools.Anchor?
local start, control, tip
---@type tools.Plan?
local plan
---@type byway.Pointer?, integer?
local last_pointer, changes_seen

---@return string
local function profile()
  return pcall(byway.definition, "profile", chosen.profile or "") and chosen.profile or view.default("profile")
end

---@return boolean
local function awaits_control()
  return start ~= nil and chosen.shape == "curved" and not control
end

-- An undo may take away what the road starts from.
local function forget_if_gone()
  local thing = start and (start.node or start.road)
  if thing and not edits.exists(thing) then
    start, control, plan = nil, nil, nil
  end
end

---@param pointer byway.Pointer?
local function aim(pointer)
  forget_if_gone()
  last_pointer, changes_seen = pointer or last_pointer, map.history().changes
  if not last_pointer then
    return
  end
  local snaps = not last_pointer.alt
  tip = snapping.snap(last_pointer, {
    to_map = snaps and not awaits_control(),
    to_angles = snaps and not chosen.free_angles,
    from = control or start,
    headings = control and start and { math.atan(start.y - control.y, start.x - control.x) }
      or start and snapping.headings(start),
  })
  local via = control and { control.x, control.y }
  plan = start
      and not awaits_control()
      and planning.plan(start, tip, { profile = profile(), level = chosen.level, via = via })
    or nil
end

---@param pointer byway.Pointer
local function click(pointer)
  aim(pointer)
  if not start then
    start = tip
  elseif not plan then
    control = tip
  elseif plan.problem then
    ui.notify(plan.problem, { warning = true })
  else
    local node = planning.build(plan)
    start, control = node and snapping.at_node(node) or start, nil
  end
  aim()
end

---@param anchor tools.Anchor
---@return string
local function measures(anchor)
  local from = assert(control or start)
  local survey = plan and plan.survey
  local length = survey and survey.length or maths.distance(from, anchor)
  local text = ("%s · %.0f°"):format(units.length(length), math.deg(anchor.angle or 0))
  return survey and control and survey.radius < 2000 and ("%s · radius %.0f m"):format(text, survey.radius) or text
end

---@param from tools.Anchor
---@param to tools.Anchor
---@param pointer byway.Pointer
local function draw_guide(from, to, pointer)
  local heading = math.atan(to.y - from.y, to.x - from.x)
  local reach = GUIDE_PIXELS * pointer.metres_per_pixel
  local far = { to.x + reach * math.cos(heading), to.y + reach * math.sin(heading) }
  sketch.line({ { from.x, from.y }, far }, { colour = theme.ACCENT .. "80", width = 1, dash = 4 })
end

---@param pointer byway.Pointer?
local function draw(pointer)
  if changes_seen ~= map.history().changes then
    aim()
  end
  local from = control or start
  local has_moved = pointer and from and tip and math.abs(tip.x - from.x) + math.abs(tip.y - from.y) > 1
  if pointer and from and tip and has_moved then
    if tip.is_round then
      draw_guide(from, tip, pointer)
    end
    if start and chosen.shape == "curved" then
      sketch.line({ { start.x, start.y }, { from.x, from.y }, { tip.x, tip.y } }, { colour = theme.ACCENT, dash = 5 })
    end
    if plan then
      planning.draw(plan)
    end
    ui.callout(plan and plan.problem or measures(tip), tip.x, tip.y, { warning = plan and plan.problem ~= nil })
  end
  for _, anchor in pairs({ start = start, control = control, tip = pointer and tip }) do
    edits.handle(anchor.x, anchor.y, (anchor.node or anchor.road) and theme.GOOD or theme.ACCENT)
  end
end

---@param level integer
local function set_level(level)
  chosen.level = maths.clamp(level, -HIGHEST_LEVEL, HIGHEST_LEVEL)
  aim()
end

---@param shape string
local function set_shape(shape)
  chosen.shape, control = shape, nil
  aim()
end

local function options()
  local id, changed = ui.dropdown("Profile", profile(), units.items(view.list("profile")))
  chosen.profile = id
  cross_section.show(cross_section.as_built(byway.definition("profile", id)))
  local shape, reshaped = ui.choice("", chosen.shape, SHAPES)
  if reshaped or changed then
    set_shape(shape)
  end
  local level, moved = cross_section.level_choice(chosen.level)
  if moved then
    set_level(level)
  end
  chosen.free_angles =
    not ui.checkbox("Snap to round angles", not chosen.free_angles, { tip = "Hold Alt for no snapping." })
  edits.instant_checkbox()
end

local function stop()
  start, control, plan, tip, last_pointer = nil, nil, nil, nil, nil
end

byway.define.tool("road", {
  name = "Draw roads",
  about = "Streets, paths, railways and canals. Crossing a road makes a junction.",
  icon = "road",
  shortcut = "r",
  order = 10,
  hint = function()
    if not start then
      return "Click where the road starts. Tab: straight or curved. Page Up and Down: bridge or tunnel."
    end
    return awaits_control() and "Click the point that the curve bends towards."
      or "Click where it ends. Right-click to stop."
  end,
  stop = stop,
  hover = aim,
  click = click,
  draw = draw,
  options = options,

  cancel = function()
    local was_drawing = start ~= nil
    start, control = control and start, nil
    aim()
    return was_drawing
  end,

  key = function(name)
    if name == "tab" then
      set_shape(chosen.shape == "curved" and "straight" or "curved")
    elseif name == "pageup" or name == "pagedown" then
      set_level(chosen.level + (name == "pageup" and 1 or -1))
    end
    return name == "tab" or name == "pageup" or name == "pagedown"
  end,
})
