-- Trees, singly, in rows and scattered.
local dice = require("town.dice").new(7)
local land = require("town.land")
local palette = require("town.palette")
local shapes = require("town.shapes")

local map = byway.map

local trees = {}

local SMALLEST, LARGEST = 2.2, 4.6 -- m, the crown's radius
local HEIGHT = 2.8 -- of the radius
local CORNERS = 20
local LOBES, LOBE_DEPTH = 5, 0.045
local SHADOW_SHIFT = 0.25 -- of the radius, to the south-east
local SUNLIT = 0.62 -- of the radius
local OWN_GROUND = 0.8 -- of the radius, so that neighbours' crowns may touch

-- A crown of radius 1.
---@param turn number
---@return number[][]
local function crown_outline(turn)
  local outline = {}
  for index = 1, CORNERS do
    local angle = 2 * math.pi * index / CORNERS
    local radius = 1 + LOBE_DEPTH * (math.sin(LOBES * angle + turn) + dice:between(-0.5, 0.5))
    outline[index] = { radius * math.cos(angle + turn), radius * math.sin(angle + turn) }
  end
  return outline
end

---@type number[][][]
local crowns
---@type number[][] the map copies each outline, so one table serves for thousands
local lent_outline

local has_perches = true

---Before the first tree of a town.
---@param is_edit? boolean The trees are then only drawn, for an edit cannot take back what birds sit in.
function trees.begin(is_edit)
  has_perches = not is_edit
  dice:restart()
  crowns = { crown_outline(0), crown_outline(1), crown_outline(2), crown_outline(3), crown_outline(4) }
  lent_outline = crown_outline(0)
end

---@param crown number[][]
---@param x number
---@param y number
---@param radius number
---@param surface string
local function draw_crown(crown, x, y, radius, surface)
  for index = 1, CORNERS do
    local corner, unit = lent_outline[index], crown[index]
    corner[1], corner[2] = x + radius * unit[1], y + radius * unit[2]
  end
  map.area(lent_outline, { surface = surface })
end

---Draws a tree, whatever is there.
---@param x number
---@param y number
---@param radius number
function trees.draw(x, y, radius)
  local crown, shift = dice:pick(crowns), SHADOW_SHIFT * radius
  draw_crown(crown, x + shift, y - shift, radius, palette.tree_shadow)
  draw_crown(crown, x, y, radius, dice:pick(palette.leaves))
  if has_perches then
    byway.birds.plant(x, y, { height = HEIGHT * radius, radius = radius, is_last_area = true })
  end
  draw_crown(crown, x - shift / 2, y + shift / 2, SUNLIT * radius, palette.sunlit_leaves)
end

---Plants a tree if there is room.
---@param ground town.Land
---@param x number
---@param y number
function trees.plant(ground, x, y)
  local radius = dice:between(SMALLEST, LARGEST)
  local shift = SHADOW_SHIFT * radius
  if ground:is_free(land.disc(x + shift / 2, y - shift / 2, radius + shift)) then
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
