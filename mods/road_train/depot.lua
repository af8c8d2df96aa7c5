-- A world: road trains turn off a highway, among its cars.
local map, traffic = byway.map, byway.traffic

local EDGE = { edge = true }

local turning = map.node(0, 0)
local west, east, depot = map.node(-400, 0, EDGE), map.node(400, 0, EDGE), map.node(0, 300, EDGE)
map.road(west, turning, { profile = "avenue" })
map.road(turning, east, { profile = "avenue" })
map.road(turning, depot, { profile = "avenue" })
map.junction(turning, "signals")
map.describe({ title = "The depot", view = { -130, -50, 130, 110 } })

traffic.flow({ from = west, to = east, per_hour = 400, even = true })
traffic.flow({ from = east, to = west, per_hour = 400 })
traffic.flow({ from = west, to = depot, per_hour = 40, kind = "road_train:triple", even = true, name = "trains" })
