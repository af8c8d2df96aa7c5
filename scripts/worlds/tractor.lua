-- A country road with tractors, bicycles and a bus that stops. Cars pass them on the straights, and never on the bend.
local map, traffic = byway.map, byway.traffic

local EDGE = { edge = true }

local flow = byway.setting("flow", { default = 170, min = 0, max = 1200, about = "Cars an hour, each way." })
local slow = byway.setting("slow", { default = 36, min = 0, max = 200, about = "Slow vehicles an hour, each way." })
local limit = byway.setting("limit", { default = 60, min = 30, max = 100, about = "In km/h." }) / 3.6

local west, before, after = map.node(-900, 0, EDGE), map.node(0, 0), map.node(130, 130)
local north = map.node(130, 930, EDGE)
local straight = map.road(west, before, { profile = "country_road", speed = limit, name = "Long Straight" })
map.road(before, after, { profile = "no_overtaking", via = { 130, 0 }, speed = limit, name = "Blind Bend" })
local hill = map.road(after, north, { profile = "country_road", speed = limit, name = "Church Hill" })
map.describe({ title = "Tractor", view = { -760, -90, -400, 90 } })

local stops = { { road = straight, at = 0.6, stop = 25 }, { road = hill, at = 0.5, stop = 25 } }
for _, way in ipairs({ { west, north, stops }, { north, west, { stops[2], stops[1] } } }) do
  local from, to, via = table.unpack(way)
  traffic.flow({ from = from, to = to, per_hour = flow, mix = { car = 9, van = 1 } })
  traffic.flow({ from = from, to = to, per_hour = slow, mix = { tractor = 2, tractor_and_trailer = 1, bicycle = 3 } })
  traffic.flow({ kind = "bus", from = from, to = to, via = via, per_hour = 10, even = true, start = 20 })
end

traffic.spawn({ kind = "tractor", from = { road = straight, at = 0.22, direction = "forward" }, to = north })
traffic.spawn({ from = { road = straight, at = 0.15, direction = "forward" }, to = north })
traffic.spawn({ from = { road = straight, at = 0.1, direction = "forward" }, to = north })
traffic.spawn({ kind = "bicycle", from = { road = hill, at = 0.4, direction = "backward" }, to = west })
