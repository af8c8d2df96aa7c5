-- One crossroads under a rule of your choice, for comparing designs on the same arrivals.
local layouts = require("study.layouts")

local rule = byway.setting("rule", {
  default = "signals",
  choices = { "signals", "priority", "give_way_right", "all_way_stop", "roundabout", "mini_roundabout" },
})
local main_flow = byway.setting(
  "main_flow",
  { default = 450, min = 0, max = 5000, about = "Vehicles an hour, from the east and from the west." }
)
local side_flow = byway.setting(
  "side_flow",
  { default = 200, min = 0, max = 5000, about = "Vehicles an hour, from the north and from the south." }
)
local turning =
  byway.setting("turning", { default = 0.15, min = 0, max = 0.5, about = "The share that turns each way." })
local lanes = byway.setting("lanes", { default = 1, min = 1, max = 2, about = "Each way on the main road." })

byway.map.describe({ title = "Crossroads", view = { -110, -70, 110, 70 } })
local cross = layouts.cross({ rule = rule, main = lanes > 1 and "avenue" or "street" })
local flows = { west = main_flow, east = main_flow, north = side_flow, south = side_flow }
layouts.feed(cross, flows, turning)
layouts.prime_cross(cross, flows)
