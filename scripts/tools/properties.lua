-- The controls for a selected node or road.
local cross_section = require("tools.cross_section")
local edits = require("tools.edits")
local lane_editor = require("tools.lane_editor")
local maths = require("maths")
local snapping = require("tools.snapping")
local ui = require("ui.kit")
local units = require("ui.units")

local map, view = byway.map, byway.view

local properties = {}

local DEEPEST_LEVEL = 16
local LEAST_BEND = math.rad(3)
local WIDEST_BEND = 300

---@type {road: byway.Road?, text: string?} a name as far as it has been typed
local naming = {}

---@param name string
---@param thing byway.Node|byway.Road
---@param options table
local function change(name, thing, options)
  edits.make(name, function()
    map.change(thing, options)
  end)
end

---@param node byway.Node
local function bend_control(node)
  local roads = node.roads
  local between = snapping.heading_from(roads[1], node) - snapping.heading_from(roads[2], node)
  local turn = math.pi - math.abs(maths.wrap(between))
  if turn < LEAST_BEND then
    return
  end
  local widest = math.min(0.8 * math.min(roads[1].length, roads[2].length) / math.tan(turn / 2), WIDEST_BEND)
  local radius = ui.slider_on_release("Bend radius", node.radius, 0, math.max(math.floor(widest), 1), {
    step = 1,
    format = function(value)
      return value == 0 and "tightest" or units.length(value)
    end,
  })
  if radius then
    change("Set a bend's radius", node, { radius = radius })
  end
end

---@param node byway.Node
---@param open_junction fun()
function properties.of_node(node, open_junction)
  local roads = node.roads
  ui.heading(#roads > 2 and ("Junction of %d roads"):format(#roads) or #roads == 2 and "Bend" or "End of the road")
  if #roads == 2 then
    bend_control(node)
  elseif #roads == 1 then
    local edge, changed = ui.checkbox("The map ends here", node.edge, { tip = "Otherwise it has a turning loop." })
    if changed then
      change("Change a road's end", node, { edge = edge })
    end
  end
  ui.row(function()
    if #roads > 1 and node.junction and ui.button("Edit junction", { icon = "junction" }) then
      open_junction()
    end
    if ui.button("Delete", { icon = "trash", tip = "With all its roads.", key = "delete" }) then
      edits.remove(node, roads)
    end
  end)
end

---@param road byway.Road
local function name_control(road)
  local text, changed, entered =
    ui.field("Name", naming.road == road and naming.text or road.name or "", { hint = "Name" })
  if entered then
    naming = {}
    change("Name a road", road, { name = text })
  elseif changed then
    naming = { road = road, text = text }
  end
end

---@param road byway.Road
local function shape_controls(road)
  local through = road.through
  if through and #through > 0 and road.radius < math.huge then
    local present = math.min(math.floor(road.radius + 0.5), WIDEST_BEND)
    local radius = ui.slider_on_release("Bend radius", present, 5, WIDEST_BEND, { step = 1, unit = "m" })
    if radius then
      change("Set a bend's radius", road, { radius = radius })
    end
  end
  local level, moved = cross_section.level_choice(road.level)
  if moved and math.abs(level) <= DEEPEST_LEVEL then
    change("Change a road's level", road, { level = level })
  end
end

---@param road byway.Road
---@param split fun()
local function action_buttons(road, split)
  if ui.button("Split", { icon = "split", icon_only = true, tip = "Where you clicked it.", key = "x" }) then
    split()
  elseif
    ui.button("Reverse", { icon = "reverse", icon_only = true, tip = "A one-way road then runs the other way." })
  then
    edits.make("Reverse a road", function()
      map.reverse(road)
    end)
  elseif ui.button("Straighten", { icon = "straight", icon_only = true, enabled = road.radius < math.huge }) then
    change("Straighten a road", road, { through = {} })
  elseif ui.button("Delete", { icon = "trash", icon_only = true, key = "delete" }) then
    edits.remove(road, { road })
  else
    ui.text(units.length(road.length) .. (road.construction and ", road works" or ""), { faint = true })
  end
end

---@param road byway.Road
local function profile_control(road)
  local items = units.items(view.list("profile"))
  table.insert(items, 1, { value = "", label = "Replace its lanes with…" })
  local id, changed = ui.dropdown("Profile", "", items)
  if changed then
    edits.make("Change a road's profile", function()
      map.change(road, { profile = id })
      map.clear(road, 0)
    end)
  end
end

---@param road byway.Road
---@param split fun()
function properties.of_road(road, split)
  name_control(road)
  ui.row(action_buttons, road, split)
  if not road.exists then
    return
  end
  local limit = math.floor(road.speed * units.KILOMETRES_PER_HOUR + 0.5)
  local speed = ui.slider_on_release("Speed limit", limit, 10, 130, { step = 5, unit = "km/h" })
  if speed then
    change("Set a speed limit", road, { speed = speed / units.KILOMETRES_PER_HOUR })
  end
  shape_controls(road)
  ui.separator()
  lane_editor.controls(road)
  profile_control(road)
end

return properties
