-- The playground's panel: what is shown, every parameter of the solver, and recording.
local overlays = require("ui.overlays")
local scenes = require("playground.scenes")
local ui = require("ui.kit")
local units = require("ui.units")

local fluid, view = byway.fluid, byway.view

local NAME = scenes.FLUID
local VIEWS = {
  { value = "dye", label = "Dye" },
  { value = "playground_velocity", label = "Velocity" },
  { value = "playground_pressure", label = "Pressure" },
  { value = "playground_curl", label = "Curl" },
}
local SOLVERS = { { value = "multigrid", label = "Multigrid" }, { value = "jacobi", label = "Jacobi" } }
local BACKENDS = { { value = "cpu", label = "Processor" }, { value = "gl", label = "Graphics card" } }
local EDGES = { "wall", "slippery", "open", "periodic" }
local OPPOSITE = { west = "east", east = "west", south = "north", north = "south" }
local ROWS = { 72, 144, 216, 288, 432 }

local memory = view.memory("playground")
---@type table the fluid's, in this frame
local params

---@param name string
---@param value any
---@param changed boolean
local function apply(name, value, changed)
  if changed then
    fluid.tune(NAME, { [name] = value })
  end
end

---@param name string
---@param low number
---@param high number
---@param step number
---@param unit? string
local function slider(name, low, high, step, unit)
  local value, changed = ui.slider(units.label(name), params[name], low, high, { step = step, unit = unit })
  apply(name, value, changed)
end

local function show_physics()
  slider("vorticity", 0, 8, 0.1)
  slider("viscosity", 0, 10, 0.05, "m²/s")
  slider("diffusion", 0, 5, 0.05, "m²/s")
  slider("fade", 0, 2, 0.01, "/s")
  slider("drag", 0, 2, 0.01, "/s")
  slider("buoyancy", -20, 20, 0.5, "m/s²")
end

local function show_edges()
  for _, side in ipairs({ "west", "east", "south", "north" }) do
    local edge, changed = ui.dropdown(units.label(side), params[side], EDGES)
    if changed then
      local is_paired = edge == "periodic" or params[side] == "periodic"
      fluid.tune(NAME, { [side] = edge, [OPPOSITE[side]] = is_paired and edge or nil })
    end
  end
  local east, east_changed = ui.slider("Wind eastwards", params.wind[1], -40, 40, { step = 1, unit = "m/s" })
  local north, north_changed = ui.slider("Wind northwards", params.wind[2], -40, 40, { step = 1, unit = "m/s" })
  apply("wind", { east, north }, east_changed or north_changed)
  slider("lid", -60, 60, 1, "m/s")
end

local function show_solver()
  apply("backend", ui.choice("Runs on", params.backend, BACKENDS))
  apply("solver", ui.choice("Pressure by", params.solver, SOLVERS))
  if params.solver == "jacobi" then
    slider("passes", 2, 200, 1)
  else
    local power, changed = ui.slider("Tolerance", math.log(params.tolerance, 10), -6, -1, {
      step = 0.5,
      format = function(value)
        return ("%.1g"):format(10 ^ value)
      end,
    })
    apply("tolerance", 10 ^ power, changed)
  end
  slider("interval", 0.01, 0.1, 0.005, "s")
  apply("sharp", ui.checkbox("Sharpen the advection", params.sharp))
  apply("conserve", ui.checkbox("Conserve the dye", params.conserve))
end

---@param first_scene string
local function show_scenes(first_scene)
  local names, sizes = {}, {}
  for index, scene in ipairs(scenes.LIST) do
    names[index] = { value = scene.id, label = units.label(scene.id) }
  end
  for index, rows in ipairs(ROWS) do
    sizes[index] = { value = rows, label = ("%d by %d"):format(rows * scenes.WIDTH / scenes.HEIGHT, rows) }
  end
  local scene, scene_changed = ui.dropdown("Scene", memory.scene or first_scene, names)
  local rows, rows_changed = ui.dropdown("Cells", assert(fluid.grid(NAME)).rows, sizes)
  memory.scene = scene
  if scene_changed or rows_changed then
    scenes.open(scene, rows, params.backend)
  end
end

local function show_buttons()
  if ui.button("Clear", { icon = "trash", tip = "Take away the dye and the eddies" }) then
    fluid.clear(NAME)
  end
  if view.status().recording then
    return ui.button("Stop recording", { primary = true }) and view.record(false)
  end
  if ui.button("GIF", { icon = "film", tip = "Record a GIF that loops" }) then
    view.record(true, { plain = true })
  end
  if ui.button("PNG frames", { icon = "camera", tip = "Record numbered pictures into a new folder" }) then
    view.record(true, { plain = true, frames = true })
  end
end

---@param first_scene string
return function(first_scene)
  byway.define.panel("playground", {
    title = "Fluid",
    about = "What is shown, and how the fluid behaves.",
    icon = "M3 8 C6 4 9 12 12 8 C15 4 18 12 21 8 M3 16 C6 12 9 20 12 16 C15 12 18 20 21 16",
    order = -1,
    open = true,
    build = function()
      params = fluid.params(NAME)
      local shown, changed = ui.choice("Show", overlays.current() or "dye", VIEWS)
      if changed then
        overlays.show(shown ~= "dye" and shown or nil)
      end
      ui.row(show_buttons)
      show_scenes(first_scene)
      for index, part in ipairs({ { "Physics", show_physics }, { "Edges", show_edges }, { "Solver", show_solver } }) do
        if ui.section(part[1], index == 1) then
          part[2]()
        end
      end
    end,
  })
end
