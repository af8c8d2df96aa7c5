-- What gives the town its face: the river, the market square, the church, the park and the playing field.
local land = require("town.land")
local palette = require("town.palette")
local roofs = require("town.roofs")
local shapes = require("town.shapes")
local trees = require("town.trees")

local map = byway.map

local landmarks = {}

local RIVER_WIDTH, BANKS_WIDTH = 24, 50
local PATH_WIDTH = 2.4

local PARK = { { 9, 46 }, { 158, 30 }, { 165, 110 }, { 184, 211 }, { 100, 208 }, { 23, 211 }, { 11, 108 } }
local PARK_GROUND = land.rectangle(shapes.frame(94, 124, -0.09), 158, 168)
local POND = { { 98, 150 }, { 118, 136 }, { 138, 148 }, { 141, 172 }, { 122, 183 }, { 110, 168 } }
local BANDSTAND = { 78, 104 }
local PARK_PATHS = {
  { { 13, 108 }, { 40, 110 }, BANDSTAND },
  { BANDSTAND, { 104, 78 }, { 136, 48 }, { 146, 20 }, { 146, -6 } },
  { BANDSTAND, { 80, 140 }, { 62, 176 }, { 60, 208 } },
  { BANDSTAND, { 115, 116 }, { 146, 132 }, { 158, 170 }, { 156, 210 } },
  { { 136, 48 }, { 141, 92 }, { 146, 132 } },
}

---@param ground town.Land
---@param course number[][]
local function build_river(ground, course)
  local line = shapes.curve(course)
  map.area(shapes.ribbon(line, BANKS_WIDTH), { surface = "town:bank" })
  map.area(shapes.ribbon(line, RIVER_WIDTH), { surface = "water" })
  ground:take_band(line, RIVER_WIDTH)
  trees.line(ground, shapes.offset(line, RIVER_WIDTH / 2 + 6), 0.45, 2)
  trees.line(ground, shapes.offset(line, -RIVER_WIDTH / 2 - 6), 0.45, 2)
  ground:take_band(line, BANKS_WIDTH)
end

---@param ground town.Land
local function build_park(ground)
  local x, y = BANDSTAND[1], BANDSTAND[2]
  map.area(PARK, { surface = "park" })
  map.area(shapes.loop(POND), { surface = "water" })
  ground:take(land.disc(121, 159, 26))
  for _, course in ipairs(PARK_PATHS) do
    local line = shapes.curve(course)
    map.area(shapes.ribbon(line, PATH_WIDTH), { surface = "path" })
    ground:take_band(line, PATH_WIDTH)
  end
  map.area(shapes.circle(x, y, 11, 32), { surface = "path" })
  map.area(shapes.circle(x, y, 5, 8), { surface = palette.slates[4], height = 5 })
  ground:take(land.disc(x, y, 12))
  trees.line(ground, shapes.circle(x, y, 17, 12), 1, 0)
  ground:take(land.disc(62, 72, 20)) -- a lawn
  trees.scatter(ground, PARK, 230)
  ground:take(PARK_GROUND)
end

---@param ground town.Land
local function build_square(ground)
  local frame = shapes.frame(-54, 38, -0.13)
  local fountain = shapes.point(frame, 0, -4)
  map.area(shapes.rectangle(shapes.moved(frame, 0, 3), 62, 60), { surface = "square" })
  map.area(shapes.circle(fountain[1], fountain[2], 5.2, 32), { surface = "path" })
  map.area(shapes.circle(fountain[1], fountain[2], 4, 32), { surface = "town:pool" })
  roofs.pitched(shapes.moved(frame, 0, 25), 38, 14, { surface = palette.slates[4], height = 14 }, 6)
  roofs.pitched(shapes.turned_left(shapes.moved(frame, 0, 16)), 4, 12, { surface = palette.slates[1], height = 11 })
  for row = -16, 11, 9 do
    for side = -1, 1, 2 do
      local tree = shapes.point(frame, side * 26, row)
      trees.draw(tree[1], tree[2], 3.2)
      roofs.pitched(shapes.moved(frame, side * 15, 0.7 * row - 2), 4.5, 3, { surface = palette.tiles[2], height = 2.5 })
    end
  end
  ground:take(land.rectangle(shapes.moved(frame, 0, 3), 62, 60))
end

---@param ground town.Land
local function build_church(ground)
  local frame = shapes.frame(-58, 146, -0.05)
  local slate = { surface = palette.slates[4], height = 12 }
  local yard = shapes.rectangle(frame, 88, 58)
  map.area(yard, { surface = "park" })
  map.area(shapes.rectangle(shapes.moved(frame, -10, -19), PATH_WIDTH, 26), { surface = "path" })
  roofs.pitched(frame, 36, 12, slate)
  roofs.pitched(shapes.turned_left(shapes.moved(frame, 7, 9)), 6, 9, slate)
  roofs.pitched(shapes.turned_left(shapes.moved(frame, 7, -9)), 6, 9, slate)
  roofs.pitched(shapes.moved(frame, -22, 0), 8, 8, { surface = palette.slates[3], height = 24 }, 3.9)
  ground:take(land.rectangle(shapes.moved(frame, -4, -6), 50, 42))
  trees.scatter(ground, yard, 60)
  ground:take(land.rectangle(frame, 88, 58))
end

---@param ground town.Land
local function build_playing_field(ground)
  local frame = shapes.frame(348, -70, 1.66)
  map.area(shapes.rectangle(frame, 84, 48), { surface = "path" })
  map.area(shapes.rectangle(shapes.moved(frame, -20.9, 0), 41.4, 47.2), { surface = "town:turf" })
  map.area(shapes.rectangle(shapes.moved(frame, 20.9, 0), 41.4, 47.2), { surface = "town:turf" })
  ground:take(land.rectangle(frame, 90, 54))
end

---@param plan town.Plan
---@param ground town.Land
function landmarks.build(plan, ground)
  build_river(ground, plan.river)
  build_park(ground)
  build_square(ground)
  build_church(ground)
  build_playing_field(ground)
end

return landmarks
