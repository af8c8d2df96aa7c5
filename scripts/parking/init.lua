-- Where cars may be parked, and which spot a driver takes.
local rows = require("parking.rows")

local define = byway.define

local WALK_WEIGHT = 4 -- a metre on foot takes as long as so many at the wheel
local FAIR_WALK = 120 -- m that anybody will walk
local RESIGNATION = 0.7 -- m further that a driver will walk, for each that it has searched

define.parking("nearest", {
  design = "car",
  lets_by = "bus",
  look = 60,
  sight = 120,
  patience = 20,
  rows = rows.of,
  cost = function(drive, walk, searched)
    if walk > FAIR_WALK + RESIGNATION * searched then
      return nil
    end
    return drive + WALK_WEIGHT * walk
  end,
})

define.default("parking", "nearest")
