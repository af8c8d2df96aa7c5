-- Trees, singly, in rows and scattered.
local dice = require("town.dice").new(7)
local land = require("town.land")
local palette = require("town.palette")
local shapes = require("town.shapes")

local map = byway.map

local trees = {}

local SMALLEST, LARGEST = 2.2, 4.6 -- m, the crown's radius
local CORNERS = 16
local SHADOW_SHIFT = 0.25 -- of the radius, to the south-east
local OWN_GROUND = 0.8 -- of the radius, so that neighbours' crowns may touch

---Draws a tree, whatever is there.
---@param x number
---@param y number
---@param radius number
function trees.draw(x, y, radius)
  local shift = SHADOW_SHIFT * radius
  map.area(shapes.circle(x + shift, y - shift, radius, CORNERS), { surface = "town:tree_shadow" })
  map.area(shapes.circle(x, y, radius, CORNERS), { surface = dice:pick(palette.leaves) })
end

---Plants a tree if there is room.
---@param ground town.Land
---@param x number
---@param y number
function trees.plant(ground, x, y)
  local radius = dice:between(SMALLEST, LARGEST)
  if ground:is_free(land.disc(x, y, radius)) then
    ground:take(land.disc(x, y, OWN_GROUND * radius))
    trees.draw(x, y, radius)
  end
end

---@param ground town.Land
---@param line number[][]
---@param share number of its points that get a tree
---@param stray number how far from its point a tree may stand
function trees.line(ground, line, share, stray)
  for _, point in ipairs(line) do
    if dice:chance(share) then
      trees.plant(ground, point[1] + dice:between(-stray, stray), point[2] + dice:between(-stray, stray))
    end
  end
end

---@param ground town.Land
---@param outline number[][]
---@param tries integer
function trees.scatter(ground, outline, tries)
  local west, south, east, north = shapes.bounds(outline)
  for _ = 1, tries do
    local x, y = dice:between(west, east), dice:between(south, north)
    if shapes.contains(outline, x, y) then
      trees.plant(ground, x, y)
    end
  end
end

return trees
