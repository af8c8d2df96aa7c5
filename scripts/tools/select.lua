-- Selecting a node or a road, and dragging it into shape.
local edits = require("tools.edits")
local lane_editor = require("tools.lane_editor")
local properties = require("tools.properties")
local reshaping = require("tools.reshaping")
local theme = require("ui.theme")
local tools = require("ui.tools")
local ui = require("ui.kit")

local map, sketch, view = byway.map, byway.sketch, byway.view

local COARSEST_DRAG = 2 -- metres to a pixel; from further off, a drag pans

---@type {node: byway.Node?, road: byway.Road?, share: number?}
local selection = view.memory("tools.select")
---@type byway.Node?, byway.Road?
local hovered_node, hovered_road
---@type tools.Reshaping?
local dragging

-- What is selected stays so while it is undone, and shows again after a redo.
---@return byway.Node?, byway.Road?
local function selected()
  return edits.exists(selection.node) and selection.node or nil, edits.exists(selection.road) and selection.road or nil
end

---@param pointer byway.Pointer
---@return tools.Grip?
local function grip_at(pointer)
  local _, road = selected()
  local node, nearest = edits.pick(pointer), nil
  local least = (edits.NODE_PIXELS * pointer.metres_per_pixel) ^ 2
  local grips = road and reshaping.grips(road) or {}
  table.insert(grips, node and { x = node.x, y = node.y, node = node })
  for _, grip in ipairs(grips) do
    local distance = (grip.x - pointer.x) ^ 2 + (grip.y - pointer.y) ^ 2
    if distance <= least then
      nearest, least = grip, distance
    end
  end
  return nearest
end

local function split()
  local _, road = selected()
  if road then
    local made, node = edits.make("Split a road", function()
      return (map.split(road, selection.share or 0.5))
    end)
    if made then
      selection.node, selection.road = node, nil
    end
  end
end

---@param road byway.Road
local function draw_selected(road)
  edits.mark_road(road, theme.ACCENT .. "48")
  lane_editor.draw(road)
  sketch.path(road, { colour = theme.WHITE, width = 1.5, dash = 7, arrow = true })
  local grips, frame = reshaping.grips(road), { { road.from.x, road.from.y } }
  for _, grip in ipairs(grips) do
    table.insert(frame, { grip.x, grip.y })
  end
  table.insert(frame, { road.to.x, road.to.y })
  if road.via then
    sketch.line(frame, { colour = theme.ACCENT, width = 1, dash = 4 })
  end
  for index, point in ipairs(frame) do
    local is_node = index == 1 or index == #frame
    edits.handle(point[1], point[2], is_node and theme.ACCENT or theme.SERIES[2], is_node and 5 or 4)
  end
end

---@param pointer byway.Pointer?
local function draw(pointer)
  local node, road = selected()
  if dragging then
    return reshaping.draw(dragging)
  end
  if pointer and hovered_road ~= road and edits.exists(hovered_road) then
    edits.mark_road(assert(hovered_road), theme.ACCENT .. "28")
  end
  if road then
    draw_selected(road)
  end
  if pointer and hovered_node and edits.exists(hovered_node) then
    edits.handle(hovered_node.x, hovered_node.y, theme.ACCENT, 6)
  end
  if node then
    sketch.dot(node.x, node.y, 13, { colour = theme.ACCENT, width = 2.5 })
    edits.handle(node.x, node.y, theme.ACCENT, 6)
  end
end

local function options()
  local node, road = selected()
  if node then
    properties.of_node(node, function()
      view.memory("tools.junction").node = node
      tools.choose("junction")
    end)
  elseif road then
    properties.of_road(road, split)
  else
    ui.text("Click a road for its lanes and speed limit. Drag a node to move it.", { faint = true })
  end
  edits.instant_checkbox()
end

byway.define.tool("select", {
  name = "Select and reshape",
  about = "Move nodes, bend roads, and change their lanes and speed limits.",
  icon = "move",
  shortcut = "e",
  order = 20,
  hint = function()
    local _, road = selected()
    return road and "Drag an orange point to bend the road. Double-click to split it."
      or "Click a road or a node. Drag a node to move it, or on to another to join them."
  end,
  draw = draw,
  options = options,

  hover = function(pointer)
    hovered_node, hovered_road = edits.pick(pointer)
  end,

  click = function(pointer)
    local _, before = selected()
    selection.node, selection.road, selection.share = edits.pick(pointer)
    if pointer.clicks == 2 and before and before == selection.road then
      split()
    end
  end,

  grab = function(pointer)
    local grip = pointer.metres_per_pixel < COARSEST_DRAG and grip_at(pointer)
    dragging = grip and reshaping.begin(grip) or nil
    local _, road = selected()
    if grip and grip.node and not (road and (road.from == grip.node or road.to == grip.node)) then
      selection.node, selection.road = grip.node, nil
    end
    return dragging ~= nil
  end,

  drag = function(pointer)
    if dragging then
      reshaping.move(dragging, pointer)
    end
  end,

  drop = function(pointer)
    local own = dragging
    dragging = nil
    if own then
      reshaping.move(own, pointer)
      local joined = reshaping.finish(own)
      selection.node = selection.node and joined or selection.node
    end
  end,

  update = function()
    if dragging and not edits.exists(dragging.grip.node or dragging.grip.road) then
      dragging = nil
    end
  end,

  stop = function()
    dragging = nil
  end,

  cancel = function()
    local node, road = selected()
    local had_something = (dragging or node or road) ~= nil
    if not dragging then
      selection.node, selection.road = nil, nil
    end
    dragging = nil
    return had_something
  end,

  key = function(name)
    local node, road = selected()
    if dragging then
      return name ~= "escape"
    elseif (name == "delete" or name == "backspace") and (node or road) then
      edits.remove(assert(node or road), node and node.roads or { road })
      return true
    elseif name == "x" and road then
      split()
      return true
    end
  end,
})
