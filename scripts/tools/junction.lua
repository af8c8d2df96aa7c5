-- Junctions: their kind, their priority road or their phases, their banned turns and their crossings.
local approaches = require("tools.approaches")
local edits = require("tools.edits")
local markers = require("tools.markers")
local maths = require("maths")
local signal_editor = require("tools.signal_editor")
local theme = require("ui.theme")
local ui = require("ui.kit")
local units = require("ui.units")

local map, sketch, view = byway.map, byway.sketch, byway.view

local PICKING_PIXELS, PICKING_METRES = 20, 14
local FIRST_KINDS = { "priority", "signals", "roundabout", "all_way_stop" }
local HIDDEN = { roundabout_entry = true }
local LEAST_RADIUS, LEAST_LANE = 8, 14 -- metres: of a ring, and left of each road
local HINTS = {
  priority = "Click two arms to make them the priority road.",
  phases = "Click an arrow to turn it green or red in the chosen phase.",
  turns = "Click an arrow to ban that turn, or to allow it.",
  crossings = "Click an arm to give it a crossing.",
}

---@type {node: byway.Node?, tab: string?}
local chosen = view.memory("tools.junction")
---@type byway.Node?
local hovered

---@return byway.Junction?
local function selected()
  return edits.exists(chosen.node) and chosen.node.junction or nil
end

-- A junction where roads meet is preferred to a mere bend.
---@param pointer byway.Pointer
---@return byway.Node?
local function node_at(pointer)
  local range = math.max(PICKING_PIXELS * pointer.metres_per_pixel, PICKING_METRES)
  local road = map.nearest_road(pointer.x, pointer.y, range)
  local best, least = nil, range
  for _, node in pairs({ map.nearest_node(pointer.x, pointer.y, range), road and road.from, road and road.to }) do
    local arms = node.junction and #node.junction.arms or 0
    local distance = maths.distance(pointer, node) * (arms > 2 and 0.6 or 1)
    if arms > 1 and distance < least then
      best, least = node, distance
    end
  end
  return best
end

---@param name string
---@param kind string
---@param params table
local function give_rule(name, kind, params)
  edits.make(name, function()
    local node = assert(chosen.node)
    map.junction(node, kind, params)
    edits.clear_ring(node)
  end)
end

---@type tools.SetParams
local function set(name, changes)
  local params = assert(chosen.node).params
  for key, value in pairs(changes) do
    params[key] = value or nil
  end
  give_rule(name, assert(selected()).kind, params)
end

-- A kind that lays out a ring gets the largest, up to its usual one, that leaves its roads some length.
---@param junction byway.Junction
---@param kind string
---@return table
local function fitting_params(junction, kind)
  local definition, shortest = byway.definition("junction", kind), math.huge
  local params = definition.params or {}
  if not (definition.setback and params.radius) then
    return {}
  end
  for _, arm in ipairs(junction.arms) do
    shortest = math.min(shortest, arm.road.length)
  end
  local trial = setmetatable({ radius = params.radius }, { __index = params })
  while trial.radius > LEAST_RADIUS and definition.setback(trial) + LEAST_LANE > shortest do
    trial.radius = trial.radius - 1
  end
  return { radius = trial.radius }
end

---@param junction byway.Junction
local function kind_buttons(junction)
  local kinds, listed = {}, {}
  for _, list in ipairs({ FIRST_KINDS, view.list("junction") }) do
    for _, kind in ipairs(list) do
      kinds[#kinds + 1] = not listed[kind] and (not HIDDEN[kind] or kind == junction.kind) and kind or nil
      listed[kind] = true
    end
  end
  local present = junction.kind
  for _, kind in ipairs(kinds) do
    local label = units.label(kind)
    if ui.button(label, { selected = kind == present }) and kind ~= present then
      give_rule("Change a junction to " .. label:lower(), kind, fitting_params(junction, kind))
    end
  end
end

---@param junction byway.Junction
---@return string[], string
local function tabs_of(junction)
  local own = junction.state.phases and "phases" or junction.state.is_main and "priority" or nil
  local tabs = { "turns", "crossings" }
  if own then
    table.insert(tabs, 1, own)
  end
  return tabs, (chosen.tab == "turns" or chosen.tab == "crossings") and chosen.tab or tabs[1]
end

---@param junction byway.Junction
---@return tools.Marker[]
local function markers_of(junction)
  local _, tab = tabs_of(junction)
  local makers = {
    phases = signal_editor.markers,
    priority = approaches.priorities,
    turns = approaches.bans,
    crossings = approaches.crossings,
  }
  return makers[tab](junction, set)
end

---@param params table
local function ring_controls(params)
  local least = LEAST_RADIUS + (params.lanes - 1) * math.ceil(params.lane_width)
  local radius = ui.slider_on_release("Radius", params.radius, least, 40, { step = 1, unit = "m" })
  local two, changed = ui.checkbox("Two lanes", params.lanes == 2)
  if radius then
    set("Size a roundabout", { radius = radius })
  elseif changed then
    local needed = two and LEAST_RADIUS + math.ceil(params.lane_width) or 0
    set("Change a roundabout's lanes", { lanes = two and 2 or 1, radius = math.max(params.radius, needed) })
  end
end

local function options()
  local junction = selected()
  if not junction then
    return ui.text("Click a junction to change who goes first there.", { faint = true })
  end
  ui.row(kind_buttons, junction)
  junction = assert(selected())
  local params = junction.params
  if params.radius and params.lanes and params.lane_width then
    ring_controls(params)
  elseif junction.state.phases then
    local tip = "Cyclists wait for green ahead of the queue."
    local boxes, changed = ui.checkbox("Bike boxes", params.bike_box and params.bike_box ~= 0, { tip = tip })
    if changed then
      set(boxes and "Add bike boxes" or "Remove bike boxes", { bike_box = boxes })
    end
  end
  ui.separator()
  junction = assert(selected())
  local tabs, tab = tabs_of(junction)
  local items = {}
  for index, value in ipairs(tabs) do
    items[index] = { value = value, label = value == "priority" and "Main road" or units.label(value) }
  end
  local wanted, switched = ui.choice("", tab, items)
  chosen.tab = switched and wanted or chosen.tab
  if tab == "phases" then
    signal_editor.controls(junction, set)
  elseif tab == "priority" and params.main and ui.button("Choose it by rank again") then
    set("Reset the priority road", { main = false })
  end
end

---@param pointer byway.Pointer?
local function draw(pointer)
  local junction = selected()
  local other = pointer and edits.exists(hovered) and assert(hovered).junction
  if other and other ~= junction then
    sketch.dot(other.x, other.y, 18, { colour = theme.ACCENT .. "40" })
    sketch.dot(other.x, other.y, 18, { colour = theme.ACCENT, width = 2 })
  end
  if not junction then
    return
  end
  if select(2, tabs_of(junction)) == "phases" then
    signal_editor.draw(junction)
  end
  markers.draw(junction, markers_of(junction), pointer)
end

byway.define.tool("junction", {
  name = "Junctions",
  about = "Roundabouts, signals, priority, banned turns and crossings.",
  icon = "junction",
  shortcut = "j",
  order = 30,
  hint = function()
    local junction = selected()
    return junction and HINTS[select(2, tabs_of(junction))] or "Click a junction."
  end,
  draw = draw,
  options = options,

  hover = function(pointer)
    hovered = node_at(pointer)
  end,

  click = function(pointer)
    local junction = selected()
    local marker = junction and markers.under(junction, markers_of(junction), pointer)
    if marker then
      marker.press()
    else
      chosen.node = node_at(pointer)
    end
  end,

  cancel = function()
    local had_one = selected() ~= nil
    chosen.node = nil
    return had_one
  end,
})
