-- The town's own surfaces, by what they are for. A list holds shades to choose among.

---@param name string
---@param colour string
---@param layer integer
---@param material? "grass"|"water"|"paving"
---@return string id
local function surface(name, colour, layer, material)
  byway.define.surface("town:" .. name, { colour = colour, layer = layer, material = material })
  return "town:" .. name
end

---@param name string
---@param colours string[]
---@param layer integer
---@param material? "grass"
---@return string[] ids
local function shades(name, colours, layer, material)
  local ids = {}
  for index, colour in ipairs(colours) do
    ids[index] = surface(("%s_%d"):format(name, index), colour, layer, material)
  end
  return ids
end

return {
  crops = shades("crop", { "#d9e2bf", "#e8e4c4", "#d1dfb8", "#dfe4c8", "#e9e0c2", "#d6e3c4" }, 0, "grass"),
  common = surface("common", "#dde6c9", 1, "grass"),
  lawns = shades("lawn", { "#d1e1b8", "#cbdeb2", "#d5e3bd" }, 2, "grass"),
  park = surface("park", "#c3dba8", 2, "grass"),
  yard = surface("yard", "#e2dfd5", 3),
  forecourt = surface("forecourt", "#e2dfd5", 3),
  doorway = surface("doorway", "#e2dfd5", 4),
  square = surface("square", "#ebe2d0", 4, "paving"),
  rim = surface("rim", "#bdbab3", 5),
  beds = shades("bed", { "#d3bfa3", "#b5cd94", "#c9d49c", "#a9c795", "#dccbaa" }, 5, "grass"),
  paint = surface("paint", "#f2f2ee", 5),
  pool = surface("pool", "#a5c9de", 6, "water"),
  turf = surface("turf", "#b2d3a2", 4, "grass"),
  tree_shadow = surface("tree_shadow", "#2c402829", 5),
  leaves = shades("leaf", { "#93b97f", "#86b07a", "#a3c388", "#7ba775" }, 6),
  sunlit_leaves = surface("sunlit_leaves", "#f4ffd02b", 7),
  tiles = shades("tile", { "#ecc9b0", "#e5b9a0", "#f0d9c0", "#e9d2bd", "#d5d6d8", "#f4eee4" }, 7),
  slates = shades("slate", { "#f4eee4", "#d9dadc", "#e9e2d6", "#c9ced4", "#ebcdb6", "#e3bca5" }, 7),
  lead = surface("lead", "#c3c9d1", 7),
  stone = surface("stone", "#ece4d4", 7),
  sheets = shades("sheet", { "#e6e8e8", "#d3dade", "#eeeae0" }, 7),
  awnings = shades("awning", { "#e58f7f", "#f0cf7a", "#8fb7cf", "#f6f1e7" }, 7),
  roof_shade = surface("roof_shade", "#4a302820", 8),
  flowers = shades("flowers", { "#e9b3b0", "#f2dc9b" }, 14),
  shrub = surface("shrub", "#86b07a", 15),
}
