-- A world: a bus route through a busy crossroads.
local cross = require("study.layouts").cross({ rule = "signals" })
local ends, flow = cross.ends, byway.traffic.flow

flow({ from = ends.west, to = ends.east, per_hour = 700 })
flow({ from = ends.east, to = ends.west, per_hour = 700 })
flow({ from = ends.north, to = ends.south, per_hour = 450 })
flow({ from = ends.south, to = ends.north, per_hour = 40, kind = "bus", even = true, name = "buses" })
