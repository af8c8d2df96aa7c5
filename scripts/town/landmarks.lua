-- What gives the town its face: the river, the market square, the church, the park and so on.
local dice = require("town.dice").new(5)
local land = require("town.land")
local palette = require("town.palette")
local roofs = require("town.roofs")
local shapes = require("town.shapes")
local trees = require("town.trees")

local map = byway.map

local landmarks = {}

local RIVER_WIDTH, BANKS_WIDTH = 24, 44
local PATH_WIDTH, LINE_WIDTH = 2.4, 0.3

local PARK = { { 4, 36 }, { 158, 14 }, { 165, 110 }, { 184, 211 }, { 100, 208 }, { 23, 211 }, { 11, 108 } }
local PARK_GROUND = land.rectangle(shapes.frame(94, 120, -0.12), 158, 186)
local POND = { { 98, 150 }, { 118, 136 }, { 138, 148 }, { 141, 172 }, { 122, 183 }, { 110, 168 } }
local BANDSTAND, BANDSTAND_WALK = { 78, 104 }, 9 -- the second is the radius of the path round it
local PARK_PATHS = {
  { { 13, 108 }, { 40, 110 }, { 69.1, 105.4 } },
  { { 84.4, 97.6 }, { 104, 78 }, { 136, 48 }, { 146, 20 }, { 146, -6 } },
  { { 78.5, 113 }, { 80, 140 }, { 62, 176 }, { 60, 208 } },
  { { 86.6, 106.8 }, { 115, 116 }, { 146, 132 }, { 158, 170 }, { 156, 210 } },
  { { 136, 48 }, { 141, 92 }, { 146, 132 } },
}

---@param ground town.Land
---@param course number[][]
local function build_river(ground, course)
  local line = shapes.curve(course)
  map.area(shapes.ribbon(line, BANKS_WIDTH), { surface = palette.park })
  map.area(shapes.ribbon(line, RIVER_WIDTH), { surface = "water" })
  ground:take_band(line, RIVER_WIDTH)
  trees.line(ground, shapes.offset(line, RIVER_WIDTH / 2 + 6), 0.45, 2)
  trees.line(ground, shapes.offset(line, -RIVER_WIDTH / 2 - 6), 0.45, 2)
  ground:take_band(line, BANKS_WIDTH)
end

---@param line number[][]
local function lay_path(line)
  local from, to = map.node(line[1][1], line[1][2]), map.node(line[#line][1], line[#line][2])
  map.road(from, to, { name = "Park Walk", profile = "footpath", through = { table.unpack(line, 2, #line - 1) } })
end

---@param ground town.Land
local function build_park(ground)
  local x, y = BANDSTAND[1], BANDSTAND[2]
  map.area(PARK, { surface = palette.park })
  map.area(shapes.loop(POND), { surface = "water" })
  ground:take(land.disc(121, 159, 26))
  for _, course in ipairs(PARK_PATHS) do
    local line = shapes.curve(course)
    lay_path(line)
    ground:take_band(line, PATH_WIDTH)
  end
  local ring = shapes.circle(x, y, BANDSTAND_WALK, 16)
  table.insert(ring, ring[1])
  lay_path({ table.unpack(ring, 1, 9) })
  lay_path({ table.unpack(ring, 9) })
  map.area(shapes.circle(x, y, 11, 32), { surface = "path" })
  map.area(shapes.circle(x, y, 5, 8), { surface = palette.lead, height = 5 })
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
  map.area(shapes.rectangle(shapes.moved(frame, 0, 3), 62, 60), { surface = palette.square })
  map.area(shapes.circle(fountain[1], fountain[2], 5.2, 32), { surface = palette.rim })
  map.area(shapes.circle(fountain[1], fountain[2], 4.5, 32), { surface = palette.pool })
  map.area(shapes.circle(fountain[1], fountain[2], 1, 12), { surface = palette.stone, height = 3 })
  roofs.pitched(shapes.moved(frame, 0, 25), 38, 14, { surface = palette.lead, height = 14, use = "work" }, 6)
  roofs.pitched(shapes.turned_left(shapes.moved(frame, 0, 16)), 4, 12, { surface = palette.stone, height = 11 })
  for row = 1, 4 do
    for side = -1, 1, 2 do
      local tree = shapes.point(frame, side * 26, 9 * row - 25)
      local awning = palette.awnings[(row + side) % #palette.awnings + 1]
      trees.draw(tree[1], tree[2], 3.2)
      roofs.pitched(shapes.moved(frame, side * 15, 6 * row - 19), 4.5, 3.2, { surface = awning, height = 2.5 })
    end
  end
  ground:take(land.rectangle(shapes.moved(frame, 0, 3), 62, 60))
end

---@param ground town.Land
local function build_church(ground)
  local frame = shapes.frame(-58, 146, -0.05)
  local slate = { surface = palette.lead, height = 12 }
  local yard = shapes.rectangle(frame, 88, 58)
  map.area(yard, { surface = palette.park })
  map.area(shapes.rectangle(shapes.moved(frame, -10, -19), PATH_WIDTH, 26), { surface = "path" })
  roofs.pitched(frame, 36, 12, slate)
  roofs.pitched(shapes.turned_left(shapes.moved(frame, 7, 9)), 6, 9, slate)
  roofs.pitched(shapes.turned_left(shapes.moved(frame, 7, -9)), 6, 9, slate)
  roofs.pitched(shapes.moved(frame, -22, 0), 8, 8, { surface = palette.stone, height = 24 }, 3.9)
  ground:take(land.rectangle(shapes.moved(frame, -4, -6), 50, 42))
  trees.scatter(ground, yard, 60)
  ground:take(land.rectangle(frame, 88, 58))
end

-- Paints a closed line.
---@param outline number[][]
local function paint_round(outline)
  local from = outline[#outline]
  for _, to in ipairs(outline) do
    local length = shapes.distance(from, to) + LINE_WIDTH
    map.area(shapes.rectangle(shapes.between(from, to), length, LINE_WIDTH), { surface = palette.paint })
    from = to
  end
end

---@param ground town.Land
local function build_playing_field(ground)
  local frame, length, width = shapes.frame(348, -70, 1.66), 80, 48
  map.area(shapes.rectangle(frame, length + 8, width + 8), { surface = palette.turf })
  paint_round(shapes.circle(frame.x, frame.y, 7, 24))
  for side = -1, 1, 2 do
    paint_round(shapes.rectangle(shapes.moved(frame, side * length / 4, 0), length / 2, width))
    paint_round(shapes.rectangle(shapes.moved(frame, side * (length / 2 - 6), 0), 12, 26))
  end
  ground:take(land.rectangle(frame, length + 10, width + 10))
end

---@param ground town.Land
local function build_allotments(ground)
  local frame, columns, width, depth = shapes.frame(-122, -36, 0), 15, 6, 11
  map.area(shapes.rectangle(frame, columns * width + 2, 2 * depth + 4), { surface = "path" })
  for column = 1, columns do
    for side = -1, 1, 2 do
      local bed = shapes.moved(frame, (column - (columns + 1) / 2) * width, side * (depth + PATH_WIDTH / 2) / 2)
      map.area(shapes.rectangle(bed, width - 0.8, depth), { surface = dice:pick(palette.beds) })
      if dice:chance(0.3) then
        roofs.pitched(shapes.moved(bed, 1, side * 4), 2.6, 2, { surface = dice:pick(palette.slates), height = 2 })
      end
    end
  end
  ground:take(land.rectangle(frame, columns * width + 3, 2 * depth + 5))
end

-- Beds of flowers round a shrub.
---@param centre number[]
local function plant_roundabout(centre)
  local beds, reach = 8, 6.4
  map.area(shapes.circle(centre[1], centre[2], 3.4, 24), { surface = palette.shrub })
  for index, bed in ipairs(shapes.circle(centre[1], centre[2], reach, beds)) do
    map.area(shapes.circle(bed[1], bed[2], 1.5, 16), { surface = palette.flowers[index % #palette.flowers + 1] })
  end
end

---@param plan town.Plan
---@param ground town.Land
function landmarks.build(plan, ground)
  dice:restart()
  build_river(ground, plan.river)
  build_park(ground)
  build_square(ground)
  build_church(ground)
  build_playing_field(ground)
  build_allotments(ground)
  plant_roundabout(plan.places.roundabout)
end

return landmarks
