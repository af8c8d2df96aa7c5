-- What the fluid's playground can start from. Its tank is 128 by 72 m.
local fluid = byway.fluid

local scenes = { FLUID = "playground", WIDTH = 128, HEIGHT = 72 }

local NAME = scenes.FLUID
local CORAL, GOLD, TEAL, VIOLET = { 1, 0.16, 0.1 }, { 1, 0.55, 0.04 }, { 0.02, 0.6, 0.7 }, { 0.35, 0.15, 1 }

---Amounts of the three dyes, which are red, green and blue light.
---@param colour number[]
---@param amount number
---@return number[]
function scenes.dyes(colour, amount)
  return { colour[1] * amount, colour[2] * amount, colour[3] * amount }
end

---An emitter that is about as bright at any size and speed.
---@param x number
---@param y number
---@param radius number
---@param colour number[]
---@param velocity? number[]
---@return byway.Splat
function scenes.jet(x, y, radius, colour, velocity)
  local speed = velocity and math.sqrt(velocity[1] ^ 2 + velocity[2] ^ 2) or 0
  local dyes = scenes.dyes(colour, 9 * radius * math.max(speed, 4))
  return { x = x, y = y, radius = radius, dyes = dyes, velocity = velocity }
end

---@class playground.Scene
---@field id string
---@field params byway.FluidParams
---@field build fun(): byway.Splat[] adds its walls, and gives its emitters

---@type playground.Scene[]
scenes.LIST = {
  {
    id = "jets",
    params = { vorticity = 2, fade = 0.22, drag = 0.03 },
    build = function()
      fluid.wall(NAME, { -20, 3 }, { -20, 3 }, 4)
      fluid.wall(NAME, { 19, -5 }, { 27, -13 }, 1.2)
      return {
        scenes.jet(-54, 2, 1.3, CORAL, { 30, 0 }),
        scenes.jet(54, 12, 1.3, TEAL, { -29, -7 }),
        scenes.jet(-8, -31, 1.1, GOLD, { 9, 26 }),
        scenes.jet(12, 31, 1.1, VIOLET, { -12, -24 }),
      }
    end,
  },
  {
    id = "wind_tunnel",
    params = { wind = { 16, 0 }, viscosity = 0.5, edges = "open", south = "slippery", north = "slippery" },
    build = function()
      fluid.wall(NAME, { -36, 0 }, { -36, 0 }, 5)
      fluid.splat(NAME, { x = -28, y = 0, radius = 4, velocity = { 0, 25 } })
      local streaks = {}
      for index, colour in ipairs({ VIOLET, TEAL, TEAL, GOLD, CORAL, CORAL }) do
        streaks[index] = { x = -60, y = 3.2 * (index - 3.5), radius = 0.5, dyes = scenes.dyes(colour, 70) }
      end
      return streaks
    end,
  },
  {
    id = "smoke",
    params = { buoyancy = 3, vorticity = 2, fade = 0.06, drag = 0.1, north = "open" },
    build = function()
      fluid.wall(NAME, { -9, 2 }, { 9, 6 }, 1)
      return { scenes.jet(-28, -29, 2.5, CORAL), scenes.jet(0, -29, 2.5, GOLD), scenes.jet(28, -29, 2.5, TEAL) }
    end,
  },
  {
    id = "cavity",
    params = { lid = 40, viscosity = 4, fade = 0.02 },
    build = function()
      return { scenes.jet(-40, 32, 1.5, CORAL), scenes.jet(20, 0, 1, TEAL), scenes.jet(-35, 5, 0.7, GOLD) }
    end,
  },
  {
    id = "empty",
    params = { vorticity = 1.5, fade = 0.1, drag = 0.03 },
    build = function()
      return {}
    end,
  },
}

---Fills the tank afresh.
---@param id string
---@param rows integer of cells
---@param backend? "cpu"|"gl"|"auto"
function scenes.open(id, rows, backend)
  local cell = scenes.HEIGHT / rows
  local grid = { x = -scenes.WIDTH / 2, y = -scenes.HEIGHT / 2, cell = cell, rows = rows, dyes = 3 }
  grid.columns = math.floor(scenes.WIDTH / cell + 0.5)
  for _, scene in ipairs(scenes.LIST) do
    if scene.id == id then
      fluid.create(NAME, grid, scene.params)
      fluid.tune(NAME, { interval = 0.05, sharp = true, visible = true, backend = backend })
      fluid.set_emitters(NAME, scene.build())
    end
  end
end

return scenes
