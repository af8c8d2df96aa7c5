-- What is built on a lot: each style's shapes, and its door with the way from there to the pavement.
local dice = require("town.dice").new(3)
local palette = require("town.palette")
local roofs = require("town.roofs")
local shapes = require("town.shapes")
local trees = require("town.trees")

local map = byway.map

---Its frame is in the middle of its front, with the lot to the left.
---@class buildings.Lot
---@field frame town.Frame
---@field width number along the street
---@field depth number
---@field gap number from its front to the pavement, at the most
---@field style buildings.Style

---@class buildings.Style
---@field name string
---@field use "home"|"work"|"shop"
---@field widths number[] the least and the most
---@field depths number[] likewise
---@field build fun(lot: buildings.Lot)

local PATH_WIDTH = 1.2 -- m
local STEP_DEPTH = 0.3 -- m

-- The frame in the middle of something that lies from `near` to `near + depth` behind the lot's front.
---@param lot buildings.Lot
---@param along number
---@param near number
---@param depth number
---@return town.Frame
local function within(lot, along, near, depth)
  return shapes.moved(lot.frame, along, near + depth / 2)
end

---@param lot buildings.Lot
---@param surface string
local function cover(lot, surface)
  map.area(shapes.rectangle(within(lot, 0, 0, lot.depth), lot.width, lot.depth), { surface = surface })
end

-- Lays a path from the pavement to a door, and gives the options of the building that has it.
---@param lot buildings.Lot
---@param along number
---@param front number how far behind the lot's front the door is
---@param options byway.AreaOptions
---@return byway.AreaOptions
local function with_door(lot, along, front, options)
  local length = front + lot.gap
  local step = within(lot, along, front - STEP_DEPTH, STEP_DEPTH)
  map.area(shapes.rectangle(within(lot, along, -lot.gap, length), PATH_WIDTH, length), { surface = palette.doorway })
  map.area(shapes.rectangle(step, PATH_WIDTH, STEP_DEPTH), { surface = palette.rim })
  local door = shapes.point(lot.frame, along, front)
  return { surface = options.surface, height = options.height, use = lot.style.use, door = door }
end

-- A narrower part behind the main one, against one side or the other.
---@param lot buildings.Lot
---@param width number of the main part
---@param near number
---@param depth number
---@param options byway.AreaOptions
local function add_wing(lot, width, near, depth, options)
  local wing = width * dice:between(0.45, 0.62)
  local frame = within(lot, dice:pick({ -1, 1 }) * (width - wing) / 2, near, depth)
  roofs.pitched(shapes.turned_left(frame), depth, wing, { surface = options.surface, height = 0.6 * options.height })
end

---@param lot buildings.Lot
---@param near number where the garden begins
local function add_garden_tree(lot, near)
  local radius = math.min(dice:between(2, 3.8), lot.width / 2, (lot.depth - near) / 2)
  if radius > 1.8 and dice:chance(lot.width / 22) then
    local along = dice:between(-1, 1) * (lot.width / 2 - radius)
    local point = shapes.point(lot.frame, along, dice:between(near + radius, lot.depth - radius))
    trees.draw(point[1], point[2], radius)
  end
end

---@param lot buildings.Lot
local function build_shop(lot)
  local depth = math.min(lot.depth, dice:between(11, 15))
  local options = { surface = dice:pick(palette.slates), height = dice:between(8, 13) }
  local frame = within(lot, 0, 0, depth)
  cover(lot, palette.yard)
  if lot.width < 10.5 then
    roofs.pitched(shapes.turned_left(frame), depth, lot.width, with_door(lot, 0, 0, options))
  else
    roofs.pitched(frame, lot.width, depth, with_door(lot, 0, 0, options))
  end
  if lot.depth > depth + 5 then
    add_wing(lot, lot.width, depth, dice:between(4, lot.depth - depth - 1), options)
  end
end

---@param lot buildings.Lot
local function build_terrace(lot)
  local front, depth, wing = 1.2, 8.5, dice:between(3, 5)
  local options = { surface = dice:pick(palette.tiles), height = 7.5 }
  cover(lot, dice:pick(palette.lawns))
  roofs.pitched(within(lot, 0, front, depth), lot.width, depth, with_door(lot, lot.width / 4, front, options))
  if lot.depth > front + depth + wing then
    add_wing(lot, lot.width, front + depth, wing, options)
    add_garden_tree(lot, front + depth + wing)
  end
end

---@param lot buildings.Lot
local function build_house(lot)
  local drive, wing = 2.8, dice:between(2.5, 4.5)
  local front, depth, width = dice:between(4, 6.5), dice:between(7.5, 9.5), lot.width - 2 * drive - 1
  local options = { surface = dice:pick(palette.tiles), height = dice:between(5, 7.5) }
  local drive_frame = within(lot, dice:pick({ -1, 1 }) * (width + drive) / 2, -lot.gap, front + depth)
  cover(lot, dice:pick(palette.lawns))
  map.area(shapes.rectangle(drive_frame, drive, front + depth), { surface = palette.doorway })
  local house = with_door(lot, 0, front, options)
  roofs.pitched(within(lot, 0, front, depth), width, depth, house, dice:chance(0.6) and depth / 2.2 or 0)
  if dice:chance(0.5) and lot.depth > front + depth + wing then
    add_wing(lot, width, front + depth, wing, options)
  end
  add_garden_tree(lot, front + depth + wing)
end

---@param lot buildings.Lot
local function build_works(lot)
  local front, margin, bays = dice:between(6, 10), 3, dice:pick({ 2, 3 })
  local depth, bay = lot.depth - front - margin, (lot.width - 2 * margin) / bays
  local options = { surface = dice:pick(palette.sheets), height = 8 }
  cover(lot, palette.yard)
  for index = 1, bays do
    local along = (index - (bays + 1) / 2) * bay
    roofs.pitched(
      shapes.turned_left(within(lot, along, front, depth)),
      depth,
      bay,
      with_door(lot, along, front, options)
    )
  end
end

-- A flat-roofed block along the street, with an arm reaching back from one end or from both.
---@param lot buildings.Lot
---@param options byway.AreaOptions
local function build_block(lot, options)
  local front, margin, thickness = dice:between(2.5, 4.5), 2, dice:between(8, 9.5)
  local side, inner, back = lot.width / 2 - margin, front + thickness, lot.depth - margin
  local corners = { { -side, front }, { side, front }, { side, inner }, { -side, inner } }
  if back > inner + 3 then
    local arm = side - thickness * 0.85
    corners = { { -side, front }, { side, front }, { side, back }, { arm, back }, { arm, inner }, { -side, inner } }
    if arm > 3 and dice:chance(0.5) then
      table.move({ { -arm, inner }, { -arm, back }, { -side, back } }, 1, 3, #corners, corners)
    end
  end
  map.area(shapes.place(lot.frame, corners), with_door(lot, 0, front, options))
  local stairwell = within(lot, dice:between(-0.5, 0.5) * side, front + 2, 3)
  map.area(shapes.rectangle(stairwell, 4, 3), { surface = palette.roof_shade })
end

---@param lot buildings.Lot
local function build_flats(lot)
  cover(lot, dice:pick(palette.lawns))
  build_block(lot, { surface = dice:pick(palette.slates), height = dice:between(10, 16) })
end

---@param lot buildings.Lot
local function build_offices(lot)
  cover(lot, palette.yard)
  build_block(lot, { surface = dice:pick(palette.sheets), height = dice:between(12, 22) })
end

---@type table<string, buildings.Style>
local by_id = {
  houses = { name = "Houses", use = "home", widths = { 15, 19.5 }, depths = { 16.5, 38 }, build = build_house },
  terraces = { name = "Terraces", use = "home", widths = { 6, 8 }, depths = { 10, 35 }, build = build_terrace },
  flats = { name = "Flats", use = "home", widths = { 22, 36 }, depths = { 17, 31 }, build = build_flats },
  shops = { name = "Shops", use = "shop", widths = { 7.5, 16 }, depths = { 11, 26 }, build = build_shop },
  offices = { name = "Offices", use = "work", widths = { 24, 40 }, depths = { 17, 35 }, build = build_offices },
  works = { name = "Works", use = "work", widths = { 28, 44 }, depths = { 26, 48 }, build = build_works },
}

return { by_id = by_id, dice = dice, within = within }
