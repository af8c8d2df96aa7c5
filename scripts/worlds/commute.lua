-- A day in a small town: homes west of the river, work east of it, and a bus between them.
local buildings = require("buildings")
local people = require("people")
local shapes = require("town.shapes")
local transit = require("transit")

local map = byway.map

local population =
  byway.setting("population", { default = 2000, min = 0, max = 6000, step = 100, about = "Who live and work here." })
local headway = byway.setting("bus_every", { default = 240, min = 60, max = 1800, about = "Seconds between buses." })
local has_footbridge =
  byway.setting("footbridge", { default = false, about = "A second way over the river, in the north." })

people.keep(population)
map.describe({ title = "Commute", view = { -520, -290, 520, 290 } })
if byway.reloading() then
  return
end

local COLUMNS = { -900, -700, -500, -300, -110, 110, 300, 490, 680 }
local ROWS = { -260, -130, 0, 130, 260 }
local MAIN_ROW, BRIDGE_ROWS, WEST_BANK = 3, { [1] = true, [3] = true }, 5
local SIGNAL_COLUMNS = { 3, 5, 6, 8 }

local nodes, zones = {}, {}

---@param row integer
---@param column integer of the road's western end
---@return string
local function style_of(row, column)
  if row == MAIN_ROW and column > 2 and column < 8 then
    return "shops"
  elseif column > WEST_BANK then
    return (row == 1 or row == #ROWS or column == 8) and "works" or "offices"
  end
  return column == 1 and "houses" or column == 4 and "flats" or row % 2 == 1 and "terraces" or "houses"
end

---@param row integer
---@param column integer of its western end
local function lay_street(row, column)
  local from, to = nodes[row][column], nodes[row][column + 1]
  if column == WEST_BANK and BRIDGE_ROWS[row] then
    map.road(from, to, { profile = "street", level = 1 })
  elseif column == WEST_BANK and row == #ROWS and has_footbridge then
    map.road(from, to, { profile = "footpath", level = 1 })
  elseif column ~= WEST_BANK then
    local road = map.road(from, to, { profile = row == MAIN_ROW and "street" or "parking_street" })
    table.insert(zones, { road = road, style = style_of(row, column) })
  end
end

for row, y in ipairs(ROWS) do
  nodes[row] = {}
  for column, x in ipairs(COLUMNS) do
    nodes[row][column] = map.node(x, y)
    if column > 1 then
      lay_street(row, column - 1)
    end
    if row > 1 then
      map.road(nodes[row - 1][column], nodes[row][column], { profile = "parking_street" })
    end
  end
end
for _, column in ipairs(SIGNAL_COLUMNS) do
  map.junction(nodes[MAIN_ROW][column], "signals")
end

local river = shapes.curve({ { -30, -900 }, { 15, -260 }, { -12, 0 }, { 18, 260 }, { -25, 900 } })
map.area(shapes.ribbon(river, 110), { surface = "park" })
map.area(shapes.ribbon(river, 46), { surface = "water" })
buildings.grow(zones)

local stops = {}
for index, x in ipairs({ -800, -600, -400, -205, 205, 395, 585 }) do
  stops[index] = { x = x, y = 0 }
end
transit.line({ name = "Bridge Line", stops = stops, every = headway })
