-- Sugiyama's experiment: cars on a ring road, with nothing in their way, make a jam that travels backwards.
-- These drivers follow closely, brake late and are slow to pull away, which brings it on within a minute. The stock
-- car has accel = 1.5, brake = 2 and headway = 1, and takes several.
local layouts = require("study.layouts")

local LEAST_SPACING = 7.5

local length = byway.setting("length", { default = 230, min = 100, max = 5000, about = "Metres round the ring." })
local most = math.floor(length / LEAST_SPACING)
local cars = byway.setting("cars", { default = math.floor(22 * length / 230), min = 1, max = most })
local accel = byway.setting("accel", { default = 0.8, min = 0.3, max = 4, about = "Their acceleration, in m/s²." })
local headway = byway.setting("headway", { default = 0.7, min = 0.3, max = 3, about = "Seconds to the car ahead." })
local brake = byway.setting("brake", { default = 4.5, min = 0.5, max = 4.5, about = "What they plan on, in m/s²." })

byway.define.vehicle("ring:car", { extends = "car", params = { accel = accel, brake = brake, headway = headway } })

local reach = length / (2 * math.pi) + 10
byway.map.describe({ title = "Ring road", view = { -reach, -reach, reach, reach } })
layouts.fill_ring(layouts.ring(length), math.floor(cars), "ring:car")
