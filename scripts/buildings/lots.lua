-- Divides the free ground beside roads into lots, and builds on them.
local land = require("town.land")
local shapes = require("town.shapes")
local styles = require("buildings.styles")

local dice, within = styles.dice, styles.within

---@alias buildings.Chooser fun(x: number, y: number): buildings.Style?

---@class buildings.Lots
---@field private ground town.Land
---@field list buildings.Lot[]
local Lots = {}
Lots.__index = Lots

local STREET_GAP = 0.35 -- m, which lets a straight front stand on a curved pavement
local HEAD_GAP = 3.5 -- m, for turning loops differ in size
local LOT_GAP = 0.3 -- m
local DEEPENING = 3.5 -- m by which a lot grows at a time
local HEAD_RADIUS = 10.7 -- m from the end of a cul-de-sac to the lots round it
local HEAD_ANGLES = { -1.5, 0, 1.5 }
local SEARCH_STEP = 1.5 -- m further along after a lot that does not fit

---@param ground town.Land
---@param seed integer above 0; the same one gives the same buildings
---@return buildings.Lots
function Lots.new(ground, seed)
  dice:restart(seed)
  return setmetatable({ ground = ground, list = {} }, Lots)
end

---Adds the shallowest lot of this style, if it fits.
---@param style buildings.Style
---@param frame town.Frame
---@param width number
---@param gap number
---@return boolean
function Lots:claim(style, frame, width, gap)
  local lot = { frame = frame, width = width - LOT_GAP, depth = style.depths[1], gap = gap, style = style }
  local fits = self.ground:claim(land.rectangle(within(lot, 0, 0, lot.depth), lot.width, lot.depth))
  self.list[#self.list + 1] = fits and lot or nil
  return fits
end

-- The right is walked backwards, so that lots are always to the left.
---@param road byway.Road
---@param side integer
---@param distance number
---@return number[]
local function edge(road, side, distance)
  local share = distance / road.length
  local offset = side == 1 and road.left_edge + STREET_GAP or road.left_edge - road.width - STREET_GAP
  local x, y = road:point(side == 1 and share or 1 - share, offset)
  return { x, y }
end

---Adds a lot that begins so far along a side of a road, if it fits.
---@param road byway.Road
---@param side integer 1 for the left, -1 for the right
---@param distance number
---@param style buildings.Style
---@return number? width
function Lots:claim_beside(road, side, distance, style)
  local width = math.min(dice:between(style.widths[1], style.widths[2]), road.length - distance)
  if width < style.widths[1] then
    return nil
  end
  local from, to = edge(road, side, distance), edge(road, side, distance + width)
  return self:claim(style, shapes.between(from, to), shapes.distance(from, to), STREET_GAP) and width or nil
end

---@param road byway.Road
---@param side integer 1 for the left, -1 for the right
---@param choose buildings.Chooser
function Lots:line_side(road, side, choose)
  local distance, length = 0, road.length
  while distance < length do
    local style = choose(table.unpack(edge(road, side, distance)))
    distance = distance + (style and self:claim_beside(road, side, distance, style) or SEARCH_STEP)
  end
end

---Houses round the turning loop, if the road has one there.
---@param road byway.Road
---@param share 0|1 which end
function Lots:ring_dead_end(road, share)
  local node = share == 0 and road.from or road.to
  if #node.roads > 1 or node.edge then
    return
  end
  local x, y, heading = road:point(share)
  local houses = styles.by_id.houses
  for _, angle in ipairs(HEAD_ANGLES) do
    local outwards = heading + (1 - share) * math.pi + angle
    local frame = shapes.moved(shapes.frame(x, y, outwards - math.pi / 2), 0, HEAD_RADIUS)
    self:claim(houses, frame, houses.widths[2], HEAD_GAP)
  end
end

---@param ground town.Land
---@param lot buildings.Lot
---@return boolean
local function deepen(ground, lot)
  local strip = land.rectangle(within(lot, 0, lot.depth + LOT_GAP, DEEPENING - LOT_GAP), lot.width, DEEPENING - LOT_GAP)
  local grows = lot.depth + DEEPENING <= lot.style.depths[2] and ground:claim(strip)
  lot.depth = lot.depth + (grows and DEEPENING or 0)
  return grows
end

---All lots first grow backwards by turns, so that back gardens meet halfway.
function Lots:build()
  local lots = self.list
  while #lots > 0 do
    local growing = {}
    for _, lot in ipairs(lots) do
      growing[#growing + 1] = deepen(self.ground, lot) and lot or nil
    end
    lots = growing
  end
  for _, lot in ipairs(self.list) do
    lot.style.build(lot)
  end
end

return Lots
