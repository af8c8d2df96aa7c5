-- A roundabout with four arms. Raise the flow until its entries queue.
local layouts = require("study.layouts")

local lanes =
  byway.setting("lanes", { default = 1, min = 1, max = 2, about = "Round the ring, and each way on the arms." })
local two_lanes = lanes > 1
local radius = byway.setting("radius", {
  default = two_lanes and 22 or 15,
  min = two_lanes and 13 or 7,
  max = 50,
  about = "Metres to the middle of the outer lane.",
})
local flow = byway.setting("flow", { default = 450, min = 0, max = 5000, about = "Vehicles an hour, from each arm." })
local turning =
  byway.setting("turning", { default = 0.25, min = 0, max = 0.5, about = "The share that turns each way." })

byway.map.describe({ title = "Roundabout", view = { -110, -70, 110, 70 } })
local profile = two_lanes and "avenue" or "street"
local params = { radius = radius, lanes = two_lanes and 2 or 1 }
local cross = layouts.cross({ rule = "roundabout", params = params, main = profile, side = profile })
local flows = { east = flow, north = flow, west = flow, south = flow }
layouts.feed(cross, flows, turning)
layouts.prime_cross(cross, flows)
