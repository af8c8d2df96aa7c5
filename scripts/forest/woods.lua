-- Woods with glades in them: broadleaves in the hollows, and stands of taller conifers.
local dice = require("town.dice").new(11)

local woods = {}

local BROADLEAVES = { "#7fb069", "#6da35f", "#94bd6c", "#5f9a62", "#a9c46a", "#7fb069", "#6da35f", "#d0b356" }
local CONIFERS = { "#47805f", "#3f7560", "#558b62" }
local PLOT = 13 -- m; each has room for one tree
local MIDDLE_GLADE = 32 -- m

---Smooth hills and hollows from -1 to 1, of about that width.
---@param x number
---@param y number
---@param width number
---@return number
local function patches(x, y, width)
  x, y = 3 * x / width, 3 * y / width
  return math.sin(x + 1.5 * math.sin(0.7 * y + 1)) * math.sin(y + 1.5 * math.sin(0.9 * x + 2))
end

---@param x number
---@param y number
local function plant(x, y)
  if patches(x + 300, y, 150) + dice:between(-0.3, 0.3) > 0.15 then
    local height = dice:between(13, 27)
    local radius = height * dice:between(0.17, 0.21)
    byway.birds.plant(x, y, { form = "conifer", height = height, radius = radius, colour = dice:pick(CONIFERS) })
  else
    local height = dice:between(9, 17)
    byway.birds.plant(
      x,
      y,
      { height = height, radius = height * dice:between(0.3, 0.4), colour = dice:pick(BROADLEAVES) }
    )
  end
end

---They thin out towards the edge.
---@param radius number
function woods.grow(radius)
  dice:restart()
  for west = -radius, radius, PLOT do
    for south = -radius, radius, PLOT do
      local x, y = west + dice:between(0.1, 0.9) * PLOT, south + dice:between(0.1, 0.9) * PLOT
      local distance = math.sqrt(x * x + y * y)
      local density = math.min(0.55 + 0.9 * patches(x, y, 80), 3 * (1 - distance / radius))
      if distance > MIDDLE_GLADE and dice:chance(density) then
        plant(x, y)
      end
    end
  end
end

return woods
