-- The cross-section editor: adds, removes, orders and sizes a road's lanes, and paints their arrows.
local cross_section = require("tools.cross_section")
local edits = require("tools.edits")
local theme = require("ui.theme")
local ui = require("ui.kit")
local units = require("ui.units")

local map, sketch, view = byway.map, byway.sketch, byway.view

local lane_editor = {}

local DIRECTIONS = {
  { value = "forward", label = "Forward" },
  { value = "backward", label = "Backward" },
  { value = "both", label = "Both ways" },
}
local TURNS = { "left", "through", "right" }
local TURN_ICONS = {
  left = "M16 20v-7a4 4 0 0 0-4-4H5M9 5 5 9l4 4",
  through = "M12 20V5M7 10l5-5 5 5",
  right = "M8 20v-7a4 4 0 0 1 4-4h7M15 5l4 4-4 4",
}
local AS_ARROW = { left = "left", straight = "through", right = "right" }

---@type {road: byway.Road?, changes: integer?, profile: byway.Profile, index: integer?}
local editing = {}

---@param road byway.Road
local function follow(road)
  if editing.road ~= road or editing.changes ~= map.history().changes then
    local profile = cross_section.as_built(road.profile)
    local index = editing.road == road and editing.index and math.min(editing.index, #profile.lanes) or nil
    editing = { road = road, changes = map.history().changes, profile = profile, index = index }
  end
end

---Changes a copy of the road's lanes, and gives the road those.
---@param name string
---@param change fun(lanes: byway.ProfileLane[], index: integer): integer? the lane to select then
local function rebuild(name, change)
  local road, profile = assert(editing.road), cross_section.as_built(editing.profile)
  local index = change(profile.lanes, editing.index or #profile.lanes)
  local made = edits.make(name, function()
    local width = road.width
    map.change(road, { profile = profile, speed = road.speed, rank = road.rank })
    if road.width > width and road.level == 0 then
      map.clear(road, 0)
    end
  end)
  editing.index = made and index or editing.index
  follow(road)
end

---@param to integer
local function move_lane(to)
  rebuild("Move a lane", function(lanes, index)
    table.insert(lanes, to, table.remove(lanes, index))
    return to
  end)
end

---Beside the selected lane and like it; with none selected, a traffic lane like the last.
local function add_lane()
  rebuild("Add a lane", function(lanes, index)
    while not editing.index and index > 1 and not lanes[index].direction do
      index = index - 1
    end
    local model = lanes[index]
    local lane = { use = model.use, width = model.width, direction = model.direction, users = model.users }
    lane.surface = model.surface
    table.insert(lanes, index + 1, lane)
    return index + 1
  end)
end

---@param lanes byway.ProfileLane[]
---@param direction string
---@return byway.ProfileLane[] from the driver's left
local function lanes_running(lanes, direction)
  local running = {}
  for _, lane in ipairs(lanes) do
    if lane.direction == direction or lane.direction == "both" then
      table.insert(running, direction == "forward" and #running + 1 or 1, lane)
    end
  end
  return running
end

---The ways that traffic now goes from each lane that runs in a direction, and from any of them.
---@param lanes byway.ProfileLane[]
---@param direction string
---@return table<byway.ProfileLane, table<string, boolean>>, table<string, boolean>
local function present_turns(lanes, direction)
  local running, by_lane, any = lanes_running(lanes, direction), {}, {}
  for _, track in ipairs(assert(editing.road).lanes) do
    local lane = track.forward == (direction == "forward") and table.remove(running, 1)
    for _, turn in ipairs(lane and track.turns or {}) do
      by_lane[lane] = by_lane[lane] or {}
      local arrow = AS_ARROW[turn.direction] or "back"
      by_lane[lane][arrow], any[arrow] = true, true
    end
  end
  return by_lane, any
end

---@param lane byway.ProfileLane
---@param present table<string, boolean>?
---@return table<string, boolean>
local function arrows_of(lane, present)
  local arrows = {}
  for _, turn in ipairs(lane.turns or {}) do
    arrows[turn] = true
  end
  return lane.turns and arrows or present or {}
end

-- The other lanes get the arrows that they obey already, for a lane with none counts as going straight on.
---@param toggled string
local function toggle_arrow(toggled)
  rebuild("Change lane arrows", function(lanes, index)
    local direction = assert(lanes[index].direction)
    local by_lane = present_turns(lanes, direction)
    for _, lane in ipairs(lanes_running(lanes, direction)) do
      local arrows = arrows_of(lane, by_lane[lane])
      lane.turns = {}
      for _, turn in ipairs(TURNS) do
        if (arrows[turn] or false) ~= (lane == lanes[index] and turn == toggled) then
          table.insert(lane.turns, turn)
        end
      end
    end
  end)
end

---@param lane byway.ProfileLane
local function arrow_controls(lane)
  local direction, lanes = assert(lane.direction), assert(editing.profile.lanes)
  local by_lane, possible = present_turns(lanes, direction)
  local own, painted = arrows_of(lane, by_lane[lane]), {}
  for _, other in ipairs(lanes_running(lanes, direction)) do
    for turn in pairs(arrows_of(other, by_lane[other])) do
      painted[turn] = true
    end
  end
  ui.row(function()
    for _, turn in ipairs(TURNS) do
      local look =
        { icon = TURN_ICONS[turn], icon_only = true, selected = own[turn], enabled = possible[turn] or false }
      if ui.button("Arrow " .. turn, look) then
        toggle_arrow(turn)
      end
    end
    ui.text("Arrows at its end", { faint = true })
  end)
  for _, turn in ipairs(TURNS) do
    if possible[turn] and not painted[turn] then
      ui.warning(("No lane goes %s, so the arrows are ignored. To forbid that, ban the turn."):format(turn))
    end
  end
end

---@param lane byway.ProfileLane
local function lane_controls(lane)
  local use, reused = ui.dropdown("Use", lane.use, units.items(view.list("lane")))
  local width =
    ui.slider_on_release("Width", lane.width, 0.5, math.max(6, math.ceil(lane.width)), { step = 0.1, unit = "m" })
  local direction, turned = lane.direction, false
  if byway.definition("lane", lane.use).users then
    direction, turned = ui.choice("", lane.direction, DIRECTIONS)
  end
  if reused or width or turned then
    rebuild(width and "Size a lane" or "Change a lane", function(lanes, index)
      local side = index > #lanes / 2 and "right" or "left"
      local usual = side == map.driving_side() and "forward" or "backward"
      lanes[index] = reused and { use = use } or lanes[index]
      lanes[index].width = width or lanes[index].width
      lanes[index].direction = byway.definition("lane", use).users and (direction or usual) or nil
    end)
  elseif lane.direction and lane.direction ~= "both" then
    arrow_controls(lane)
  end
end

local function order_controls()
  local index, count = editing.index or 0, #editing.profile.lanes
  if ui.button("Add a lane", { icon = "plus" }) then
    add_lane()
  end
  if ui.button("Move lane left", { icon = "left", icon_only = true, enabled = index > 1 }) then
    move_lane(index - 1)
  end
  if ui.button("Move lane right", { icon = "right", icon_only = true, enabled = index > 0 and index < count }) then
    move_lane(index + 1)
  end
  if ui.button("Remove lane", { icon = "minus", icon_only = true, enabled = index > 0 and count > 1 }) then
    rebuild("Remove a lane", function(lanes)
      table.remove(lanes, index)
    end)
  end
end

---A click on a lane selects it, and a drag moves it.
---@param road byway.Road
function lane_editor.controls(road)
  follow(road)
  local area, pointed = cross_section.show(editing.profile, editing.index)
  if area.pressed then
    editing.index = pointed
  elseif area.released and editing.index and pointed ~= editing.index then
    move_lane(pointed)
  end
  ui.row(order_controls)
  if editing.index then
    lane_controls(editing.profile.lanes[editing.index])
  end
end

---Shows the selected lane on the map.
---@param road byway.Road
function lane_editor.draw(road)
  follow(road)
  if editing.index then
    local style = { colour = theme.SERIES[5] .. "b0", metres = editing.profile.lanes[editing.index].width }
    sketch.path(road, style, cross_section.offset(editing.profile, editing.index))
  end
end

return lane_editor
