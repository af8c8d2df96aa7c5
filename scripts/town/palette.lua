-- The town's own surfaces. Each list holds the ids of shades to choose among.
local surface = byway.define.surface

---@param name string
---@param colours string[]
---@param layer integer
---@param material? "grass"
---@return string[]
local function shades(name, colours, layer, material)
  local ids = {}
  for index, colour in ipairs(colours) do
    ids[index] = ("town:%s_%d"):format(name, index)
    surface(ids[index], { colour = colour, layer = layer, material = material })
  end
  return ids
end

surface("town:bank", { colour = "#c3dba8", material = "grass", layer = 2 })
surface("town:yard", { colour = "#dfdcd2", layer = 1 })
surface("town:pool", { colour = "#a5c9de", material = "water", layer = 5 })
surface("town:turf", { colour = "#b7d7ae", material = "grass", layer = 5 })
surface("town:tree_shadow", { colour = "#2c402826", layer = 5 })
surface("town:roof_shade", { colour = "#4a302820", layer = 8 })

return {
  tiles = shades("tile", { "#ecc9b0", "#e5b9a0", "#f0d9c0", "#e9d2bd", "#d5d6d8", "#f4eee4" }, 7),
  slates = shades("slate", { "#f4eee4", "#d9dadc", "#e9e2d6", "#c9ced4", "#ebcdb6", "#e3bca5" }, 7),
  sheets = shades("sheet", { "#e6e8e8", "#d3dade", "#eeeae0" }, 7),
  lawns = shades("lawn", { "#d3e2bb", "#cddfb4", "#d8e4c2" }, 1, "grass"),
  crops = shades("crop", { "#d9e2bf", "#e8e4c4", "#d1dfb8", "#dfe4c8", "#e9e0c2", "#d6e3c4" }, 0, "grass"),
  leaves = shades("leaf", { "#93b97f", "#86b07a", "#a3c388", "#7ba775" }, 6),
}
