-- A few blocks with every kind of parking: along the kerb, at an angle, and square in a car park.
local errands = require("parking.errands")
local rows = require("parking.rows")

local map, traffic = byway.map, byway.traffic

local EDGE = { edge = true }
local SHOPS = { x = 60, y = 20, spread = 70 }
local SHOPPING_SHARE = 0.5

local cars = byway.setting("cars", { default = 130, min = 0, max = 500, about = "That drive from spot to spot." })
local stay = byway.setting("stay", { default = 700, min = 10, max = 36000, about = "Mean seconds in a spot." })
local supply = byway.setting("supply", { default = 1, min = 0, max = 1, about = "The share of spots that are open." })
local through =
  byway.setting("through", { default = 120, min = 0, max = 600, about = "An hour, each way, not to park." })

byway.define.parking("nearest", {
  extends = "nearest",
  rows = function(road)
    local found = rows.in_lanes(road)
    for _, row in ipairs(found) do
      row.share = supply
    end
    return found
  end,
})

map.describe({ title = "Parking", view = { -150, -115, 170, 125 } })

local west, middle, east = map.node(-130, 0), map.node(0, 0), map.node(150, 0)
local north_west, north, north_east = map.node(-130, 100), map.node(0, 100), map.node(150, 100)
local south_west, south = map.node(-130, -90), map.node(0, -90)
local west_edge, east_edge = map.node(-230, 0, EDGE), map.node(250, 0, EDGE)

---@param name string
---@param profile string
---@param nodes byway.Node[]
local function street(name, profile, nodes)
  for index = 2, #nodes do
    map.road(nodes[index - 1], nodes[index], { name = name, profile = profile })
  end
end

street("High Street", "street", { west_edge, west })
street("High Street", "parking_street", { west, middle })
street("High Street", "angled_street", { middle, east })
street("High Street", "street", { east, east_edge })
street("North Terrace", "terrace_street", { west, north_west, north, north_east, east })
street("Cross Street", "terrace_street", { south, middle, north })
street("South Terrace", "terrace_street", { west, south_west, south })
street("Market Car Park", "car_park", { south, map.node(150, -90), east })

errands.keep({
  cars = cars,
  stay = stay,
  pick = function()
    if math.random() < SHOPPING_SHARE then
      return SHOPS.x + SHOPS.spread * (2 * math.random() - 1), SHOPS.y + SHOPS.spread * (math.random() - 0.5)
    end
    return -130 + 280 * math.random(), -90 + 190 * math.random()
  end,
})

local mix = { car = 76, van = 10, bus = 4, bicycle = 10 }
traffic.flow({ from = west_edge, to = east_edge, per_hour = through, mix = mix, name = "eastwards" })
traffic.flow({ from = east_edge, to = west_edge, per_hour = through, mix = mix, name = "westwards" })
traffic.spawn({ from = west_edge, to = east_edge })

---@param summary table
byway.on("summary", function(summary)
  summary.parking = byway.parking.totals()
end)
