-- The tool that places props: one with a click, or a row with a drag.
local maths = require("maths")
local theme = require("ui.theme")
local ui = require("ui.kit")
local units = require("ui.units")

local physics, sketch, view = byway.physics, byway.sketch, byway.view

local PICKING_PIXELS = 6
local ROUND_SPACING, BOX_GAP = 2.5, 0.1 -- m between the middles of round props, and between the ends of long ones
local LONGEST_ROW = 200

-- `placed` holds a list for each click or drag, so that the last can be taken back.
---@type { kind: string?, placed: byway.Prop[][]? }
local memory = view.memory("crashes.placing")
---@type byway.Pointer?, byway.Pointer?
local from, to

---@return string id
---@return byway.PropKind
local function chosen()
  local known, kind = pcall(byway.definition, "prop", memory.kind)
  if known then
    return memory.kind, kind
  end
  return "cone", byway.definition("prop", "cone")
end

---@param pointer byway.Pointer
---@return byway.Prop?
local function prop_under(pointer)
  return physics.nearest(pointer.x, pointer.y, PICKING_PIXELS * pointer.metres_per_pixel, "prop")
end

---@param first byway.Pointer
---@param last byway.Pointer
---@return number[][] points
---@return number heading
local function row(first, last)
  local _, kind = chosen()
  local spacing = kind.length and kind.length + BOX_GAP or math.max(ROUND_SPACING, kind.width + BOX_GAP)
  local heading = math.atan(last.y - first.y, last.x - first.x)
  local length = maths.distance(first, last)
  local points = {}
  for index = 0, math.min(math.floor(length / spacing), LONGEST_ROW - 1) do
    points[index + 1] = { first.x + index * spacing * math.cos(heading), first.y + index * spacing * math.sin(heading) }
  end
  return points, heading
end

---Places that are taken already are left out.
---@param points number[][]
---@param heading? number
local function place(points, heading)
  local id, kind = chosen()
  local props = {}
  for _, point in ipairs(points) do
    local x, y, room = point[1], point[2], kind.width / 2
    if not physics.nearest(x, y, room) and not physics.nearest(x, y, room, "prop") then
      table.insert(props, physics.place(id, x, y, { heading = heading }))
    end
  end
  if #props == 0 then
    ui.notify("Something is in the way", { warning = true })
    return
  end
  memory.placed = memory.placed or {}
  table.insert(memory.placed, props)
end

---@return boolean
local function take_back()
  local props = table.remove(memory.placed or {})
  for _, prop in ipairs(props or {}) do
    pcall(prop.remove, prop) -- it may have gone already, or with its world
  end
  return props ~= nil
end

byway.define.tool("props", {
  name = "Props",
  about = "Place cones, barrels and barriers",
  icon = "cone",
  shortcut = "o",
  order = 61,
  hint = "Click to place one, or drag for a row. Click a prop to take it away.",

  click = function(pointer)
    local prop = prop_under(pointer)
    if prop then
      prop:remove()
    else
      place({ { pointer.x, pointer.y } })
    end
  end,

  grab = function(pointer)
    from, to = pointer, pointer
    return true
  end,

  drag = function(pointer)
    to = pointer
  end,

  drop = function(pointer)
    place(row(from or pointer, pointer))
    from = nil
  end,

  cancel = function()
    local was_dragging = from ~= nil
    from = nil
    return was_dragging
  end,

  stop = function()
    from, memory.placed = nil, nil
  end,

  key = function(name)
    return name == "ctrl+z" and take_back()
  end,

  draw = function(pointer)
    local prop = pointer and not from and prop_under(pointer)
    if prop then
      sketch.dot(prop.x, prop.y, 9, { colour = theme.ALARM, width = 2 })
    elseif from and to then
      for _, point in ipairs((row(from, to))) do
        sketch.dot(point[1], point[2], 3.5, { colour = theme.ACCENT })
      end
    elseif pointer then
      sketch.dot(pointer.x, pointer.y, 3.5, { colour = theme.ACCENT })
    end
  end,

  options = function()
    local choices = units.items(view.list("prop"))
    memory.kind = (#choices > 4 and ui.dropdown or ui.choice)("Prop", (chosen()), choices)
    if ui.button("Stand all up") then
      for _, prop in ipairs(physics.props()) do
        prop:restore()
      end
    end
  end,
})
