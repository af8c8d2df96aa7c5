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
  mass = 1400,
  look = "car",
  engine = "petrol",
  horn = "horn",
})

define.vehicle("van", {
  length = 5.93,
  width = 2.0,
  wheelbase = 3.66,
  rear_overhang = 1.27,
  lock = math.rad(36),
  top_speed = 120 * KILOMETRE_PER_HOUR,
  group = "motor",
  mass = 2600,
  look = "van",
  engine = "diesel",
  horn = "horn",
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
  mass = 14000,
  look = "bus",
  engine = "heavy",
  horn = "air_horn",
  params = { accel = 1.1, brake = 1.6, headway = 1.3, bend_accel = 1.7, gap_factor = 1.2, capacity = 80, doors = 2 },
})

define.vehicle("articulated_bus", {
  extends = "bus",
  params = { capacity = 130, doors = 3 },
  length = 10.15,
  rear_overhang = 1.6,
  lock = math.rad(45),
  look = "articulated_bus",
  trailers = {
    { length = 7.39, width = 2.55, rear_overhang = 3.4, hitch = -1.8, drawbar = 4.19, mass = 8000, look = "bus_rear" },
  },
})

local HEAVY = { accel = 0.9, brake = 1.5, headway = 1.5, bend_accel = 1.5, gap_factor = 1.3 }

define.vehicle("lorry", {
  length = 9.5,
  width = 2.55,
  wheelbase = 5.3,
  rear_overhang = 2.8,
  lock = math.rad(40),
  top_speed = 90 * KILOMETRE_PER_HOUR,
  group = "motor",
  mass = 15000,
  look = "lorry",
  engine = "heavy",
  horn = "air_horn",
  params = HEAVY,
})

define.vehicle("semi", {
  length = 5.9,
  width = 2.55,
  wheelbase = 3.7,
  rear_overhang = 0.8,
  lock = math.rad(40),
  top_speed = 85 * KILOMETRE_PER_HOUR,
  group = "motor",
  mass = 8000,
  look = "semi",
  engine = "heavy",
  horn = "air_horn",
  params = HEAVY,
  trailers = {
    {
      length = 13.6,
      width = 2.55,
      rear_overhang = 4.3,
      hitch = 0.6,
      drawbar = 7.7,
      mass = 22000,
      look = "semi_trailer",
    },
  },
})

define.vehicle("tractor", {
  length = 4.5,
  width = 2.3,
  wheelbase = 2.6,
  rear_overhang = 0.9,
  lock = math.rad(45),
  top_speed = 25 * KILOMETRE_PER_HOUR,
  group = "motor",
  mass = 6000,
  look = "tractor",
  engine = "tractor",
  horn = "horn",
  params = { accel = 1.0, headway = 1.2, bend_accel = 1.7, gap_factor = 1.2 },
})

define.vehicle("tractor_and_trailer", {
  extends = "tractor",
  trailers = {
    { length = 5, width = 2.3, rear_overhang = 1.8, hitch = -0.95, drawbar = 4.6, mass = 5000, look = "farm_trailer" },
  },
})

define.vehicle("moped", {
  length = 1.9,
  width = 0.7,
  wheelbase = 1.3,
  rear_overhang = 0.3,
  lock = math.rad(35),
  top_speed = 45 * KILOMETRE_PER_HOUR,
  group = "motor",
  mass = 170,
  look = "moped",
  engine = "two_stroke",
  horn = "hooter",
  lane_choice = "swarm",
  params = {
    accel = 2.0,
    brake = 2.5,
    min_gap = 0.9,
    headway = 0.9,
    gap_factor = 0.8,
    patience = 10,
    side_gap = 0.3,
    passing_gap = 0.2,
    squeeze_speed = 3.5,
  },
})

define.vehicle("bicycle", {
  length = 1.8,
  width = 0.6,
  wheelbase = 1.1,
  rear_overhang = 0.35,
  lock = math.rad(40),
  top_speed = 20 * KILOMETRE_PER_HOUR,
  group = "bicycle",
  mass = 90,
  look = "bicycle",
  engine = "pedals",
  horn = "bicycle_bell",
  lane_choice = "keep_side",
  params = {
    accel = 1.1,
    min_gap = 0.9,
    headway = 0.6,
    speed_spread = 0.2,
    side_gap = 0.4,
    passing_gap = 1.5,
    squeeze_speed = 2.5,
  },
})

define.default("vehicle", "car")
