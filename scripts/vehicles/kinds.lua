-- The stock vehicles.
local define = byway.define

local KILOMETRE_PER_HOUR = 1 / 3.6

define.vehicle("car", {
  length = 4.5,
  width = 1.8,
  wheelbase = 2.7,
  rear_overhang = 0.9,
  lock = math.rad(33),
  group = "motor",
  look = "car",
})

define.vehicle("van", {
  length = 5.93,
  width = 2.0,
  wheelbase = 3.66,
  rear_overhang = 1.27,
  lock = math.rad(36),
  top_speed = 120 * KILOMETRE_PER_HOUR,
  group = "motor",
  look = "van",
  params = { accel = 1.3, headway = 1.1, bend_accel = 2.2 },
})

define.vehicle("bus", {
  length = 11.95,
  width = 2.55,
  wheelbase = 5.845,
  rear_overhang = 3.4,
  lock = math.rad(49),
  top_speed = 80 * KILOMETRE_PER_HOUR,
  group = "bus",
  look = "bus",
  params = { accel = 1.1, brake = 1.6, headway = 1.3, bend_accel = 1.7, gap_factor = 1.2 },
})

define.vehicle("bicycle", {
  length = 1.8,
  width = 0.6,
  wheelbase = 1.1,
  rear_overhang = 0.35,
  lock = math.rad(40),
  top_speed = 19 * KILOMETRE_PER_HOUR,
  group = "bicycle",
  look = "bicycle",
  params = { accel = 1.1, min_gap = 1.0, headway = 0.8, kerb_bias = 1.5 },
})

define.default("vehicle", "car")
