-- A tank of fluid to play in: stir it, and paint dye, jets and walls.
local overlays = require("ui.overlays")
local scenes = require("playground.scenes")
local tools = require("ui.tools")

local setting = byway.setting

local names = {}
for index, scene in ipairs(scenes.LIST) do
  names[index] = scene.id
end
local scene = setting("scene", { default = "jets", choices = names, about = "What the tank starts with." })
local rows = setting("rows", { default = 144, min = 18, max = 576, step = 18, about = "Cells from bottom to top." })
local backend = setting("backend", {
  default = "auto",
  choices = { "auto", "cpu", "gl" },
  about = "Left to itself, a window uses the graphics card.",
})
local show = setting("show", {
  default = "dye",
  choices = { "dye", "velocity", "pressure", "curl" },
  about = "The view to start with.",
})

require("playground.tools")
require("playground.views")
require("playground.panel")(scene)

local memory = byway.view.memory("playground")

byway.define.widget("playground", {
  order = -31,
  draw = function()
    if not memory.greeted then
      memory.greeted = true
      tools.choose("playground_stir")
      overlays.show(show ~= "dye" and "playground_" .. show or nil)
    end
  end,
})

byway.define.surface("ground", { colour = "#2a2e38" })
byway.map.describe({
  title = "Fluid",
  view = { -scenes.WIDTH / 2, -scenes.HEIGHT / 2, scenes.WIDTH / 2, scenes.HEIGHT / 2 },
})
scenes.open(scene, math.floor(rows), backend)
