-- Shops, terraces, houses and works, lot by lot along both sides of each road.
local dice = require("town.dice").new(3)
local land = require("town.land")
local palette = require("town.palette")
local roofs = require("town.roofs")
local shapes = require("town.shapes")
local trees = require("town.trees")

local map = byway.map

local buildings = {}

---Its frame is in the middle of its front, with the lot to the left.
---@class town.Lot
---@field frame town.Frame
---@field width number along the street
---@field depth number
---@field style town.Style

---@class town.Style
---@field widths number[] the least and the most
---@field depths number[] likewise
---@field build fun(lot: town.Lot)

local SHOPPING_REACH, OLD_TOWN_REACH = 330, 235 -- m from the centre, along the high street and elsewhere
local STREET_GAP = 0.35 -- m, which lets a straight front stand on a curved pavement
local LOT_GAP = 0.3 -- m
local DEEPENING = 3.5 -- m by which a lot grows at a time
local HEAD_RADIUS = 10.7 -- m from the end of a cul-de-sac to the lots round it
local HEAD_ANGLES = { -1.5, 0, 1.5 }
local SEARCH_STEP = 1.5 -- m further along after a lot that does not fit

-- The frame in the middle of something that lies from `near` to `near + depth` behind the lot's front.
---@param lot town.Lot
---@param along number
---@param near number
---@param depth number
---@return town.Frame
local function within(lot, along, near, depth)
  return shapes.moved(lot.frame, along, near + depth / 2)
end

---@param lot town.Lot
---@param surface string
local function cover(lot, surface)
  map.area(shapes.rectangle(within(lot, 0, 0, lot.depth), lot.width, lot.depth), { surface = surface })
end

-- A narrower part behind the main one, against one side or the other.
---@param lot town.Lot
---@param width number of the main part
---@param near number
---@param depth number
---@param options byway.AreaOptions
local function add_wing(lot, width, near, depth, options)
  local wing = width * dice:between(0.45, 0.62)
  local frame = within(lot, dice:pick({ -1, 1 }) * (width - wing) / 2, near, depth)
  roofs.pitched(shapes.turned_left(frame), depth, wing, { surface = options.surface, height = 0.6 * options.height })
end

---@param lot town.Lot
---@param near number where the garden begins
local function add_garden_tree(lot, near)
  local radius = math.min(dice:between(2, 3.8), lot.width / 2, (lot.depth - near) / 2)
  if radius > 1.8 and dice:chance(lot.width / 22) then
    local along = dice:between(-1, 1) * (lot.width / 2 - radius)
    local point = shapes.point(lot.frame, along, dice:between(near + radius, lot.depth - radius))
    trees.draw(point[1], point[2], radius)
  end
end

---@param lot town.Lot
local function build_shop(lot)
  local depth = math.min(lot.depth, dice:between(11, 15))
  local options = { surface = dice:pick(palette.slates), height = dice:between(8, 13) }
  local frame = within(lot, 0, 0, depth)
  cover(lot, palette.yard)
  if lot.width < 10.5 then
    roofs.pitched(shapes.turned_left(frame), depth, lot.width, options)
  else
    roofs.pitched(frame, lot.width, depth, options)
  end
  if lot.depth > depth + 5 then
    add_wing(lot, lot.width, depth, dice:between(4, lot.depth - depth - 1), options)
  end
end

---@param lot town.Lot
local function build_terrace(lot)
  local front, depth, wing = 1.2, 8.5, dice:between(3, 5)
  local options = { surface = dice:pick(palette.tiles), height = 7.5 }
  cover(lot, dice:pick(palette.lawns))
  roofs.pitched(within(lot, 0, front, depth), lot.width, depth, options)
  if lot.depth > front + depth + wing then
    add_wing(lot, lot.width, front + depth, wing, options)
    add_garden_tree(lot, front + depth + wing)
  end
end

---@param lot town.Lot
local function build_house(lot)
  local drive, wing = 2.8, dice:between(2.5, 4.5)
  local front, depth, width = dice:between(4, 6.5), dice:between(7.5, 9.5), lot.width - 2 * drive - 1
  local options = { surface = dice:pick(palette.tiles), height = dice:between(5, 7.5) }
  local drive_frame = within(lot, dice:pick({ -1, 1 }) * (width + drive) / 2, -STREET_GAP, front + depth)
  cover(lot, dice:pick(palette.lawns))
  map.area(shapes.rectangle(drive_frame, drive, front + depth), { surface = palette.yard })
  roofs.pitched(within(lot, 0, front, depth), width, depth, options, dice:chance(0.6) and depth / 2.2 or 0)
  if dice:chance(0.5) and lot.depth > front + depth + wing then
    add_wing(lot, width, front + depth, wing, options)
  end
  add_garden_tree(lot, front + depth + wing)
end

---@param lot town.Lot
local function build_works(lot)
  local front, margin, bays = dice:between(6, 10), 3, dice:pick({ 2, 3 })
  local depth, bay = lot.depth - front - margin, (lot.width - 2 * margin) / bays
  local options = { surface = dice:pick(palette.sheets), height = 8 }
  cover(lot, palette.yard)
  for index = 1, bays do
    local frame = within(lot, (index - (bays + 1) / 2) * bay, front, depth)
    roofs.pitched(shapes.turned_left(frame), depth, bay, options)
  end
end

---@type table<string, town.Style>
local STYLES = {
  shops = { widths = { 7.5, 16 }, depths = { 11, 26 }, build = build_shop },
  terraces = { widths = { 6, 8 }, depths = { 10, 35 }, build = build_terrace },
  houses = { widths = { 15, 19.5 }, depths = { 16.5, 38 }, build = build_house },
  works = { widths = { 28, 44 }, depths = { 26, 48 }, build = build_works },
}

---@param plan town.Plan
---@param frontage town.Frontage
---@param x number
---@param y number
---@return town.Style?
local function style_at(plan, frontage, x, y)
  local from_centre = shapes.distance(plan.centre, { x, y })
  if not shapes.contains(plan.outline, x, y) then
    return nil
  elseif frontage.profile == "avenue" then
    return STYLES.works
  elseif from_centre < (frontage.profile == "high_street" and SHOPPING_REACH or OLD_TOWN_REACH / 2) then
    return STYLES.shops
  end
  return from_centre < OLD_TOWN_REACH and STYLES.terraces or STYLES.houses
end

-- The shallowest lot of this style, if it fits.
---@param ground town.Land
---@param style town.Style
---@param frame town.Frame
---@param width number
---@return town.Lot?
local function claim_lot(ground, style, frame, width)
  local lot = { frame = frame, width = width - LOT_GAP, depth = style.depths[1], style = style }
  return ground:claim(land.rectangle(within(lot, 0, 0, lot.depth), lot.width, lot.depth)) and lot or nil
end

---@param ground town.Land
---@param lot town.Lot
---@return boolean
local function deepen(ground, lot)
  local strip = land.rectangle(within(lot, 0, lot.depth + LOT_GAP, DEEPENING - LOT_GAP), lot.width, DEEPENING - LOT_GAP)
  local grows = lot.depth + DEEPENING <= lot.style.depths[2] and ground:claim(strip)
  lot.depth = lot.depth + (grows and DEEPENING or 0)
  return grows
end

-- All lots grow backwards by turns, so that back gardens meet halfway.
---@param ground town.Land
---@param lots town.Lot[]
local function deepen_all(ground, lots)
  while #lots > 0 do
    local growing = {}
    for _, lot in ipairs(lots) do
      growing[#growing + 1] = deepen(ground, lot) and lot or nil
    end
    lots = growing
  end
end

---@param plan town.Plan
---@param frontage town.Frontage
---@param side integer 1 for the left, -1 for the right
---@param ground town.Land
---@param lots town.Lot[] to which those that fit are added
local function line_side(plan, frontage, side, ground, lots)
  local road = frontage.road
  local length, offset = road.length, side * (road.width / 2 + STREET_GAP)
  -- The right is walked backwards, so that lots are always to the left.
  local function edge(distance)
    local x, y = road:point(side == 1 and distance / length or 1 - distance / length, offset)
    return { x, y }
  end
  local distance = 0
  while distance < length do
    local from = edge(distance)
    local style = style_at(plan, frontage, from[1], from[2])
    local width = style and math.min(dice:between(style.widths[1], style.widths[2]), length - distance) or 0
    local lot
    if style and width >= style.widths[1] then
      local to = edge(distance + width)
      lot = claim_lot(ground, style, shapes.between(from, to), shapes.distance(from, to))
    end
    lots[#lots + 1] = lot
    distance = distance + (lot and width or SEARCH_STEP)
  end
end

---@param road byway.Road
---@param share 0|1 which end
---@param ground town.Land
---@param lots town.Lot[]
local function ring_dead_end(road, share, ground, lots)
  local node = share == 0 and road.from or road.to
  if #node.roads > 1 or node.edge then
    return
  end
  local x, y, heading = road:point(share)
  for _, angle in ipairs(HEAD_ANGLES) do
    local outwards = heading + (1 - share) * math.pi + angle
    local frame = shapes.moved(shapes.frame(x, y, outwards - math.pi / 2), 0, HEAD_RADIUS)
    lots[#lots + 1] = claim_lot(ground, STYLES.houses, frame, STYLES.houses.widths[2])
  end
end

---Earlier roads get the corner lots.
---@param plan town.Plan
---@param frontages town.Frontage[]
---@param ground town.Land
function buildings.build(plan, frontages, ground)
  dice:restart()
  local lots = {}
  for _, frontage in ipairs(frontages) do
    if frontage.road.level == 0 then
      ring_dead_end(frontage.road, 0, ground, lots)
      ring_dead_end(frontage.road, 1, ground, lots)
      line_side(plan, frontage, 1, ground, lots)
      line_side(plan, frontage, -1, ground, lots)
    end
  end
  deepen_all(ground, lots)
  for _, lot in ipairs(lots) do
    lot.style.build(lot)
  end
end

return buildings
