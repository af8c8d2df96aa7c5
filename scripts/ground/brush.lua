-- Painting the ground, freehand or in straight lines.
local maths = require("maths")
local shapes = require("town.shapes")
local theme = require("ui.theme")
local ui = require("ui.kit")
local units = require("ui.units")

local ground, sketch = byway.ground, byway.sketch

local CELL = 0.5 -- m
local WIDEST = 200 -- m
local RESIZE = 1.25 -- for each press of a bracket
local SNAP = math.rad(15)
local USUAL_VERGE = 3 -- m

local LAYERS = {
  { value = "grass", label = "Grass" },
  { value = "scrub", label = "Scrub" },
  { value = "earth", label = "Earth" },
  { value = "water", label = "Water" },
  { value = "none", label = "Erase", tip = "Takes paint off, and leaves what was beneath." },
}
local MODES = { { value = "brush", label = "Brush" }, { value = "line", label = "Line" } }
local NIBS = {
  { value = "wide", label = "Wide" },
  { value = "wu", label = "Fine", tip = "One cell wide, with smooth edges: Xiaolin Wu's line." },
  { value = "bresenham", label = "Pixel", tip = "Whole cells: Bresenham's line." },
}

local memory = byway.view.memory("ground.brush")
memory.mode = memory.mode or "brush"
---@type byway.Brush
memory.brush = memory.brush or { layer = "earth", line = "wide", width = 4, softness = 0.4, strength = 1 }
local brush = memory.brush

---@type number[]?, number[]? where a line begins or a stroke has got to, and where the line would end
local from, to
local is_dragging, has_painted = false, false

local function stop()
  from, to, is_dragging, has_painted = nil, nil, false, false
end

---@param points number[][]
local function paint(points)
  brush.continues = has_painted
  has_painted = ui.attempt(ground.paint, points, brush) or has_painted
end

---With Shift, a line keeps to round angles.
---@param pointer byway.Pointer
local function aim(pointer)
  to = { pointer.x, pointer.y }
  if from and pointer.shift and memory.mode == "line" then
    local east, north = to[1] - from[1], to[2] - from[2]
    local length, angle = math.sqrt(east ^ 2 + north ^ 2), SNAP * math.floor(math.atan(north, east) / SNAP + 0.5)
    to = { from[1] + length * math.cos(angle), from[2] + length * math.sin(angle) }
  end
end

---@param pointer byway.Pointer
local function click(pointer)
  aim(pointer)
  if memory.mode == "brush" or from then
    paint(from and { from, to } or { to })
  end
  from, has_painted = memory.mode == "line" and to or nil, false
end

---@param pointer byway.Pointer
local function drag(pointer)
  aim(pointer)
  if memory.mode == "brush" then
    paint({ from, to })
    from = to
  end
end

---@param pointer? byway.Pointer
local function draw(pointer)
  local width = brush.line == "wide" and brush.width or CELL
  if memory.mode == "line" and from and to then
    sketch.line({ from, to }, { colour = theme.ACCENT .. "50", metres = width, width = 2 })
    ui.callout(units.length(shapes.distance(from, to)), to[1], to[2])
  end
  if pointer then
    local radius = math.max(width / 2, 2 * pointer.metres_per_pixel)
    sketch.circle(pointer.x, pointer.y, radius, { colour = theme.WHITE, width = 3 })
    sketch.circle(pointer.x, pointer.y, radius, { colour = theme.ACCENT, width = 1.5 })
  end
end

---@param share number
---@return string
local function percent(share)
  return ("%.0f%%"):format(100 * share)
end

---The slider runs over the logarithm, so that paths and lakes are both in reach.
local function width_slider()
  local function format(power)
    return (power < 3 and "%.1f m" or "%.0f m"):format(2 ^ power)
  end
  local options = { step = 0.25, format = format, tip = "Or press [ and ]." }
  local power, changed = ui.slider("Width", math.log(brush.width, 2), -1, math.log(WIDEST, 2), options)
  brush.width = changed and 2 ^ power or brush.width
end

local function options()
  local mode, changed = ui.choice("Mode", memory.mode, MODES)
  if changed then
    memory.mode = mode
    stop()
  end
  brush.layer = ui.choice("Layer", brush.layer, LAYERS)
  brush.line = ui.choice("Nib", brush.line, NIBS)
  if brush.line == "wide" then
    width_slider()
    brush.softness = ui.slider("Softness", brush.softness, 0, 1, { step = 0.05, format = percent })
  end
  brush.strength = ui.slider("Strength", brush.strength, 0.05, 1, { step = 0.05, format = percent })
  ui.separator()
  local has_verges, toggled = ui.checkbox("Roads have verges", ground.settings().verge > 0)
  if toggled then
    ground.configure({ verge = has_verges and USUAL_VERGE or 0 })
  end
  if ui.button("Import land cover…", { icon = "folder", wide = true }) then
    byway.view.perform("import_ground")
  end
end

byway.define.tool("ground", {
  name = "Paint the ground",
  about = "Grass, scrub, earth and water, with a brush or in lines.",
  icon = "M20 4L11.5 12.5M9 12l3 3M9 12c-4 0-2 6-5.5 7.5C9 21 12.5 19 12 15",
  shortcut = "u",
  order = 45,
  hint = function()
    if memory.mode == "brush" then
      return "Drag to paint. [ and ] change the width."
    end
    return from and "Click where it ends. Shift keeps to round angles. Right-click to stop."
      or "Click or drag to draw a line."
  end,
  stop = stop,
  hover = aim,
  click = click,
  drag = drag,
  draw = draw,
  options = options,

  grab = function(pointer)
    from, is_dragging = { pointer.x, pointer.y }, true
    return true
  end,

  drop = function(pointer)
    aim(pointer)
    if memory.mode == "line" then
      paint({ from, to })
    end
    stop()
  end,

  cancel = function()
    local was_busy = from ~= nil
    if is_dragging and has_painted then
      ground.undo()
    end
    stop()
    return was_busy
  end,

  key = function(name)
    local factor = name == "]" and RESIZE or name == "[" and 1 / RESIZE or nil
    brush.width = maths.clamp(brush.width * (factor or 1), CELL, WIDEST)
    return factor ~= nil
  end,
})
