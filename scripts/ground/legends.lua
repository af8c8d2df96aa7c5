-- What the classes of a land-cover raster become, and a guess at which class is which.
local legends = {}

---@class ground.Cover: byway.LandClass
---@field label string
---@field colours integer[] that published maps give it

---@type table<string, ground.Cover>
legends.COVERS = {
  grass = { label = "Grass", colours = { 0xC9C977, 0xE2E2C1, 0xFFFF4C, 0x88B053, 0xFFFFFF, 0x000000 } },
  shrubs = { label = "Shrubs", scrub = 0.4, earth = 0.1, colours = { 0xA58C30, 0xCCBA7C, 0xFFBB22 } },
  trees = { label = "Trees", scrub = 1, colours = { 0x68AA63, 0x1C6330, 0x006400, 0x00C000, 0xB5C98E } },
  crops = { label = "Crops", earth = 0.3, colours = { 0xDBD83D, 0xAA7028, 0xF096FF, 0xE49635 } },
  built = { label = "Built up", earth = 0.6, colours = { 0xAA0000, 0xFA0000, 0xD89382, 0xDDC9C9 } },
  bare = { label = "Bare", earth = 1, colours = { 0xB2ADA3, 0x808080, 0x8B5A2B } },
  wetland = { label = "Wetland", scrub = 0.55, water = 0.35, colours = { 0xBAD8EA, 0x70A3BA, 0x0096A0 } },
  water = { label = "Water", water = 1, colours = { 0x476BA0, 0x0064C8, 0x419BDF, 0x0000FF } },
}
legends.ORDER = { "grass", "shrubs", "trees", "crops", "built", "bare", "wetland", "water" }

---The values of each cover in the National Land Cover Database, and in ESA's WorldCover.
---@type table<string, integer[]>[]
local PUBLISHED = {
  {
    water = { 11 },
    bare = { 12, 31 },
    built = { 22, 23, 24 },
    trees = { 41, 42, 43 },
    shrubs = { 51, 52 },
    grass = { 0, 21, 71, 72, 73, 74, 81 },
    crops = { 82 },
    wetland = { 90, 95 },
  },
  {
    trees = { 10 },
    shrubs = { 20 },
    grass = { 0, 30, 100 },
    crops = { 40 },
    built = { 50 },
    bare = { 60, 70 },
    water = { 80 },
    wetland = { 90, 95 },
  },
}

---@param colour string
---@return string
local function cover_by_colour(colour)
  local own, nearest, least = tonumber(colour:sub(2), 16), "grass", math.huge
  for id, cover in pairs(legends.COVERS) do
    for _, other in ipairs(cover.colours) do
      local distance = 0
      for _, unit in ipairs({ 1, 0x100, 0x10000 }) do
        distance = distance + (math.floor(own / unit) % 256 - math.floor(other / unit) % 256) ^ 2
      end
      if distance < least then
        nearest, least = id, distance
      end
    end
  end
  return nearest
end

---@param legend table<string, integer[]>
---@param values {value: number}[]
---@return table<number, string>? unless it lacks one of the values
local function covers_by_legend(legend, values)
  local known, covers = {}, {}
  for id, numbers in pairs(legend) do
    for _, number in ipairs(numbers) do
      known[number] = id
    end
  end
  for _, each in ipairs(values) do
    if not known[each.value] then
      return nil
    end
    covers[each.value] = known[each.value]
  end
  return covers
end

---Goes by a published legend that has all the values, or else by their colours.
---@param values {value: number, colour: string?}[] as `byway.ground.survey` gives them
---@return table<number, string> covers by value
function legends.guess(values)
  for _, legend in ipairs(PUBLISHED) do
    local covers = covers_by_legend(legend, values)
    if covers then
      return covers
    end
  end
  local covers = {}
  for _, each in ipairs(values) do
    covers[each.value] = each.colour and cover_by_colour(each.colour) or "grass"
  end
  return covers
end

---@param covers table<number, string> by value
---@return byway.LandClass[]
function legends.classes(covers)
  local classes = {}
  for value, id in pairs(covers) do
    local cover = legends.COVERS[id] or error(("unknown cover '%s'"):format(id), 2)
    classes[#classes + 1] = { value = value, scrub = cover.scrub, earth = cover.earth, water = cover.water }
  end
  return classes
end

return legends
