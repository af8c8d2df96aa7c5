-- A road train of 49 m: a semi-trailer that pulls two more, each on a dolly. To see it at work:
--   byway mods/road_train/depot.lua --mod road_train
local semi_trailer = byway.definition("vehicle", "semi").trailers[1]
local dolly = { length = 2.4, width = 2.4, rear_overhang = 1.2, hitch = -4.2, drawbar = 3.2 }
local trailer = { length = 12, width = 2.55, rear_overhang = 3.8, hitch = 0, drawbar = 7.2 }

byway.define.vehicle("road_train:triple", {
  extends = "semi",
  trailers = { semi_trailer, dolly, trailer, dolly, trailer },
  top_speed = 80 / 3.6,
  params = { accel = 0.5, brake = 1.2, headway = 2.5, bend_accel = 1.0, gap_factor = 2 },
})
