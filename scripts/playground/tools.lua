-- The playground's brushes: stir, dye, emitters and walls.
local scenes = require("playground.scenes")
local theme = require("ui.theme")
local ui = require("ui.kit")

local define, fluid, sketch, view = byway.define, byway.fluid, byway.sketch, byway.view

local NAME = scenes.FLUID
local FASTEST_STIR, SHORTEST_FRAME = 80, 1 / 240
local MOST_DABS = 40 -- in one frame
local JET_SPEED = 1.5 -- m/s for each metre dragged
local RAINBOW_SECONDS = 12
local MOST_EMITTERS = 256
local COLOURS = {
  coral = { 1, 0.16, 0.1 },
  gold = { 1, 0.55, 0.04 },
  teal = { 0.02, 0.6, 0.7 },
  violet = { 0.35, 0.15, 1 },
  white = { 0.8, 0.8, 0.8 },
}
local COLOUR_NAMES = { "rainbow", "coral", "gold", "teal", "violet", "white" }
local RING = { colour = "#ffffffb0", width = 1.5 }

local brush = view.memory("playground.brush")
---@type number[]?, number[]?
local from, to
local clock = 0

---@return number
local function radius()
  return brush.radius or 2
end

---@return number[]
local function colour()
  local phase = 2 * math.pi * clock / RAINBOW_SECONDS
  local function wave(third)
    return (0.5 + 0.5 * math.cos(phase - third * 2 * math.pi / 3)) ^ 2
  end
  return COLOURS[brush.colour] or { wave(0), wave(1), wave(2) }
end

local function size_option()
  brush.radius = ui.slider("Size", radius(), 0.5, 8, { step = 0.5, unit = "m" })
end

local function colour_options()
  size_option()
  brush.colour = ui.dropdown("Colour", brush.colour or COLOUR_NAMES[1], COLOUR_NAMES)
end

---Splats along the drag since the last frame, a radius apart.
---@param seconds number
---@param stirs boolean
---@param brightness number
local function dab(seconds, stirs, brightness)
  if not (from and to) or from == to then
    return
  end
  local east, north = to[1] - from[1], to[2] - from[2]
  local length = math.sqrt(east ^ 2 + north ^ 2)
  local rate = math.min(1 / math.max(seconds, SHORTEST_FRAME), FASTEST_STIR / length)
  local count = math.min(math.ceil(length / radius()), MOST_DABS)
  for index = 1, count do
    fluid.splat(NAME, {
      x = from[1] + east * index / count,
      y = from[2] + north * index / count,
      radius = radius(),
      dyes = scenes.dyes(colour(), brightness * 2.5 * radius() * length / count),
      velocity = stirs and { east * rate, north * rate } or nil,
    })
  end
  from = to
end

---What all the brushes share. `stroke` is called in each frame of a drag, and at its end.
---@param id string
---@param tool byway.Tool
---@param stroke? fun(seconds: number)
local function define_brush(id, tool, stroke)
  local frame_seconds = SHORTEST_FRAME
  function tool.grab(pointer)
    from, to = { pointer.x, pointer.y }, nil
    return true
  end
  function tool.drag(pointer)
    to = { pointer.x, pointer.y }
  end
  function tool.update(seconds)
    clock, frame_seconds = clock + seconds, seconds
    if stroke then
      stroke(seconds)
    end
  end
  function tool.cancel()
    from, to = nil, nil
  end
  tool.drop = tool.drop or function()
    tool.update(frame_seconds)
    from, to = nil, nil
  end
  tool.draw = tool.draw
    or function(pointer)
      return pointer and sketch.circle(pointer.x, pointer.y, radius(), RING)
    end
  define.tool("playground_" .. id, tool)
end

---@param pointer byway.Pointer
local function drop_dye(pointer)
  local dyes = scenes.dyes(colour(), 20 * radius() ^ 2)
  fluid.splat(NAME, { x = pointer.x, y = pointer.y, radius = radius(), dyes = dyes })
end

define_brush("stir", {
  name = "Stir",
  about = "Push the fluid about.",
  icon = "M12 12 C14 12 14 9 12 9 C8 9 8 15 12 15 C18 15 18 5.5 12 5.5 C3 5.5 3 19 12 19 C16 19 19 17 20.5 13",
  order = -4,
  hint = "Drag to stir",
  click = drop_dye,
  options = function()
    colour_options()
    brush.clear = not ui.checkbox("Leave a trail of dye", not brush.clear)
  end,
}, function(seconds)
  dab(seconds, true, brush.clear and 0 or 2)
end)

define_brush("dye", {
  name = "Dye",
  about = "Paint dye without moving the fluid.",
  icon = "M12 3 C9 8 6 11 6 15 C6 22.5 18 22.5 18 15 C18 11 15 8 12 3 Z",
  order = -3,
  hint = "Click or drag to add dye",
  click = drop_dye,
  options = colour_options,
}, function(seconds)
  dab(seconds, false, 3)
end)

---@param place number[]
---@param velocity? number[]
local function add_emitter(place, velocity)
  local emitters = fluid.emitters(NAME)
  if #emitters == MOST_EMITTERS then
    return ui.notify("There is no room for more emitters", { warning = true })
  end
  emitters[#emitters + 1] = scenes.jet(place[1], place[2], radius() / 2, colour(), velocity)
  fluid.set_emitters(NAME, emitters)
end

define_brush("emitter", {
  name = "Emitters",
  about = "Place jets and springs of dye.",
  icon = "M3 9 H8 V15 H3 Z M12 12 H21 M12 8.5 L20 5 M12 15.5 L20 19",
  order = -2,
  hint = "Drag to aim a jet, click for a spring, or click an emitter to remove it",
  click = function(pointer)
    local emitters = fluid.emitters(NAME)
    for index, emitter in ipairs(emitters) do
      local reach = math.max(2 * emitter.radius, 10 * pointer.metres_per_pixel)
      if (emitter.x - pointer.x) ^ 2 + (emitter.y - pointer.y) ^ 2 < reach ^ 2 then
        table.remove(emitters, index)
        return fluid.set_emitters(NAME, emitters)
      end
    end
    add_emitter({ pointer.x, pointer.y })
  end,
  drop = function(pointer)
    if from then
      local east, north = pointer.x - from[1], pointer.y - from[2]
      local rate = math.min(JET_SPEED, FASTEST_STIR / math.sqrt(east ^ 2 + north ^ 2))
      add_emitter(from, { east * rate, north * rate })
    end
    from, to = nil, nil
  end,
  draw = function()
    local arrow = { colour = theme.WHITE, width = 1.5, arrow = true }
    for _, emitter in ipairs(fluid.emitters(NAME)) do
      local x, y, velocity = emitter.x, emitter.y, emitter.velocity
      sketch.circle(x, y, 2 * emitter.radius, RING)
      if velocity then
        sketch.line({ { x, y }, { x + velocity[1] / JET_SPEED, y + velocity[2] / JET_SPEED } }, arrow)
      end
    end
    if from and to then
      sketch.line({ from, to }, arrow)
    end
  end,
  options = colour_options,
})

define_brush("wall", {
  name = "Walls",
  about = "Paint solid obstacles, or rub them out.",
  icon = "M3 5 H21 V19 H3 Z M3 12 H21 M12 5 V12 M8 12 V19 M16 12 V19",
  order = -1,
  hint = "Click or drag to paint",
  click = function(pointer)
    fluid.wall(NAME, { pointer.x, pointer.y }, { pointer.x, pointer.y }, radius(), brush.mode ~= "Rub out")
  end,
  options = function()
    brush.mode = ui.choice("Mode", brush.mode or "Build", { "Build", "Rub out" })
    size_option()
  end,
}, function()
  if from and to and from ~= to then
    fluid.wall(NAME, from, to, radius(), brush.mode ~= "Rub out")
    from = to
  end
end)
