-- A mod that opens a long line of one kind on whatever railways or canals a map has.
local transit = require("transit")

local map, ways = byway.map, byway.ways

local kind = byway.setting("kind", { default = "tram", about = "Of the line's vehicles." })
local cars = byway.setting("cars", { default = 100, about = "On the streets." })

local GRID = 4 -- points each way

---@return number[][] points on the ways that are nearest to those of a grid over the middle of the map
local function candidates()
  local west, south, east, north = map.bounds()
  local points = {}
  for row = 1, GRID do
    for column = 1, GRID do
      local x, y = west + (east - west) * column / (GRID + 1), south + (north - south) * row / (GRID + 1)
      local road, at = ways.nearest(kind, x, y)
      points[#points + 1] = road and { road:point(at) }
    end
  end
  return points
end

byway.migration("the line", function()
  byway.traffic.keep(cars)
  local points, pairs_by_distance = candidates(), {}
  for first, from in ipairs(points) do
    for second = first + 1, #points do
      local to = points[second]
      table.insert(pairs_by_distance, { from, to, apart = (from[1] - to[1]) ^ 2 + (from[2] - to[2]) ^ 2 })
    end
  end
  table.sort(pairs_by_distance, function(one, other)
    return one.apart > other.apart
  end)
  for _, ends in ipairs(pairs_by_distance) do
    local stops = { { x = ends[1][1], y = ends[1][2] }, { x = ends[2][1], y = ends[2][2] } }
    if pcall(transit.line, { kind = kind, every = 180, stops = stops }) then
      return
    end
  end
  error("the map has no way for a " .. kind)
end)
