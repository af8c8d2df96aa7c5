-- Which ground is taken, so that nothing is built on anything else.
local shapes = require("town.shapes")

---A rectangle about a frame, or else a disc. With an outline, it is just what that encloses.
---@class town.Plot: town.Frame
---@field half_length number
---@field half_width number
---@field radius number which holds all of it
---@field is_disc boolean
---@field outline number[][]?

---@class town.Land
---@field private cells table<integer, town.Plot[]>
local Land = {}
Land.__index = Land

local CELL = 24 -- m
local ROW_LENGTH = 4096 -- cells
local BAND_STRIDE = 2 -- points of a line to each plot along it
local CORNER_CLEARANCE = 3.5 -- m beyond the widest road, for the rounded kerbs of a junction
local LOOP_RADIUS = 10.5 -- m, with its pavement

local abs, floor = math.abs, math.floor

---@param frame town.Frame
---@param length number
---@param width number
---@return town.Plot
function Land.rectangle(frame, length, width)
  return {
    x = frame.x,
    y = frame.y,
    cos = frame.cos,
    sin = frame.sin,
    half_length = length / 2,
    half_width = width / 2,
    radius = math.sqrt(length ^ 2 + width ^ 2) / 2,
    is_disc = false,
  }
end

---@param x number
---@param y number
---@param radius number
---@return town.Plot
function Land.disc(x, y, radius)
  return { x = x, y = y, cos = 1, sin = 0, half_length = 0, half_width = 0, radius = radius, is_disc = true }
end

---The ground that a node needs. At a fork it lies towards the side road, for the kerb opposite runs straight on.
---@param node byway.Node
---@return town.Plot
function Land.clearance(node)
  if #node.roads == 1 and not node.edge then
    return Land.disc(node.x, node.y, LOOP_RADIUS)
  end
  local x, y, widest = node.x, node.y, 0
  local corner = #node.roads > 2 and CORNER_CLEARANCE or 0
  for _, road in ipairs(node.roads) do
    local _, _, heading = road:point(road.from == node and 0 or 1)
    local outwards = road.from == node and corner or -corner
    x, y = x + outwards * math.cos(heading), y + outwards * math.sin(heading)
    widest = math.max(widest, road.width)
  end
  return Land.disc(x, y, widest / 2 + corner)
end

-- Whether `other` lies wholly beyond a side or a corner of `plot`.
---@param plot town.Plot
---@param other town.Plot
---@return boolean
local function lies_beyond(plot, other)
  local east, north = other.x - plot.x, other.y - plot.y
  local along = abs(east * plot.cos + north * plot.sin) - plot.half_length
  local aside = abs(north * plot.cos - east * plot.sin) - plot.half_width
  if other.is_disc then
    return math.max(along, 0) ^ 2 + math.max(aside, 0) ^ 2 > other.radius ^ 2
  end
  local cos, sin = abs(plot.cos * other.cos + plot.sin * other.sin), abs(plot.cos * other.sin - plot.sin * other.cos)
  return along > other.half_length * cos + other.half_width * sin
    or aside > other.half_length * sin + other.half_width * cos
end

---@param one town.Plot
---@param other town.Plot
---@return boolean
local function overlap(one, other)
  return (one.x - other.x) ^ 2 + (one.y - other.y) ^ 2 < (one.radius + other.radius) ^ 2
    and (one.is_disc or not lies_beyond(one, other))
    and (other.is_disc or not lies_beyond(other, one))
    and (not other.outline or shapes.contains(other.outline, one.x, one.y))
end

---@param plot town.Plot
---@return integer west, integer south, integer east, integer north
local function cell_range(plot)
  local x, y, radius = plot.x / CELL, plot.y / CELL, plot.radius / CELL
  return floor(x - radius), floor(y - radius), floor(x + radius), floor(y + radius)
end

---@return town.Land
function Land.new()
  return setmetatable({ cells = {} }, Land)
end

---@param plot town.Plot
---@return boolean
function Land:is_free(plot)
  local west, south, east, north = cell_range(plot)
  for row = south, north do
    for key = row * ROW_LENGTH + west, row * ROW_LENGTH + east do
      local cell = self.cells[key]
      for index = 1, cell and #cell or 0 do
        if overlap(plot, cell[index]) then
          return false
        end
      end
    end
  end
  return true
end

---@param plot town.Plot
---@param near? town.Plot beyond which nothing will be asked, so that a vast plot costs little
function Land:take(plot, near)
  local west, south, east, north = cell_range(near and near.radius < plot.radius and near or plot)
  for row = south, north do
    for key = row * ROW_LENGTH + west, row * ROW_LENGTH + east do
      self.cells[key] = self.cells[key] or {}
      table.insert(self.cells[key], plot)
    end
  end
end

---Takes a polygon, as far as it comes near a disc. Its sides are plots of no width, so that any plot that meets it
---either meets one of those or has its middle inside.
---@param outline number[][]
---@param near town.Plot
function Land:take_outline(outline, near)
  local from = outline[#outline]
  for _, to in ipairs(outline) do
    local side = Land.rectangle(shapes.between(from, to), shapes.distance(from, to), 0)
    if overlap(near, side) then
      self:take(side, near)
    end
    from = to
  end
  local west, south, east, north = shapes.bounds(outline)
  local inside = Land.rectangle(shapes.frame((west + east) / 2, (south + north) / 2, 0), east - west, north - south)
  inside.outline = outline
  self:take(inside, near)
end

---Takes the plot if it is free.
---@param plot town.Plot
---@return boolean
function Land:claim(plot)
  local free = self:is_free(plot)
  if free then
    self:take(plot)
  end
  return free
end

---@param line number[][]
---@param width number
function Land:take_band(line, width)
  for index = 1, #line - 1, BAND_STRIDE do
    local from, to = line[index], line[math.min(index + BAND_STRIDE, #line)]
    self:take(Land.rectangle(shapes.between(from, to), shapes.distance(from, to), width))
  end
end

return Land
