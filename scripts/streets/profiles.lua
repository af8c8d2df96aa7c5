-- The stock cross-sections.
local define = byway.define

local KILOMETRE_PER_HOUR = 1 / 3.6

-- A two-way street from its lanes going forward, listed from the middle outwards.
---@param half byway.ProfileLane[]
---@return byway.ProfileLane[]
local function both_ways(half)
  local lanes = {}
  for _, lane in ipairs(half) do
    table.insert(lanes, 1, { use = lane.use, width = lane.width, direction = lane.direction and "backward" })
    table.insert(lanes, lane)
  end
  return lanes
end

---@param use string
---@param width? number
---@return byway.ProfileLane
local function forward(use, width)
  return { use = use, direction = "forward", width = width }
end

local PAVEMENT = { use = "pavement" }
local VERGE = { use = "verge" }
local SHOULDER = { use = "shoulder" }
local MOTORWAY_LANE = { use = "motor", direction = "forward", width = 3.6, users = { "motor", "bus" } }

define.profile("street", {
  speed = 50 * KILOMETRE_PER_HOUR,
  rank = 8,
  kerb = "kerb",
  corner_radius = 6,
  lanes = both_ways({ forward("motor"), PAVEMENT }),
})

define.profile("side_street", {
  extends = "street",
  speed = 30 * KILOMETRE_PER_HOUR,
  rank = 5,
  markings = "none",
  lanes = both_ways({ forward("motor", 3), { use = "pavement", width = 1.7 } }),
})

define.profile("high_street", {
  extends = "street",
  speed = 40 * KILOMETRE_PER_HOUR,
  rank = 10,
  surface = "asphalt",
  lanes = both_ways({ forward("motor"), forward("cycle"), { use = "pavement", width = 3.5 } }),
})

define.profile("avenue", {
  extends = "street",
  rank = 12,
  corner_radius = 8,
  lanes = both_ways({ forward("motor"), forward("motor"), PAVEMENT }),
})

define.profile("boulevard", {
  extends = "avenue",
  lanes = both_ways({ forward("motor", 3.5), forward("motor", 3.5), { use = "pavement", width = 3 } }),
})

-- Wide enough for a bicycle to ride by a queue with room to spare.
define.profile("wide_street", { extends = "street", lanes = both_ways({ forward("motor", 4.1), PAVEMENT }) })

-- The width of a parking lane decides how cars stand in it.
define.profile("parking_street", {
  extends = "street",
  lanes = both_ways({ forward("motor"), { use = "parking" }, PAVEMENT }),
})

define.profile("terrace_street", {
  extends = "side_street",
  lanes = both_ways({ forward("motor", 3), { use = "parking" }, { use = "pavement", width = 1.7 } }),
})

define.profile("angled_street", {
  extends = "street",
  speed = 30 * KILOMETRE_PER_HOUR,
  lanes = both_ways({ forward("motor", 3.4), { use = "parking", width = 4.8 }, PAVEMENT }),
})

define.profile("car_park", {
  extends = "side_street",
  speed = 15 * KILOMETRE_PER_HOUR,
  rank = 4,
  lanes = both_ways({ forward("motor"), { use = "parking", width = 5.2 }, { use = "pavement", width = 1.5 } }),
})

define.profile("contraflow", {
  extends = "side_street",
  markings = "standard",
  lanes = { PAVEMENT, { use = "cycle", direction = "backward" }, forward("motor", 3.3), PAVEMENT },
})

-- Cars pass only where a short piece of a wider road makes a passing place.
define.profile("single_track", {
  speed = 40 * KILOMETRE_PER_HOUR,
  rank = 4,
  markings = "none",
  lanes = { VERGE, { use = "motor", direction = "both", width = 3.4 }, VERGE },
})

define.profile("passing_place", { extends = "single_track", lanes = both_ways({ forward("motor", 3), VERGE }) })

define.profile("one_way", { extends = "street", lanes = { PAVEMENT, forward("motor", 3.6), PAVEMENT } })

define.profile("country_road", {
  speed = 80 * KILOMETRE_PER_HOUR,
  rank = 10,
  corner_radius = 9,
  lanes = both_ways({ forward("motor", 3.3), { use = "shoulder", width = 0.4 }, { use = "verge" } }),
})

define.profile("no_overtaking", { extends = "country_road", markings = "solid_centre" })

define.profile("motorway", {
  speed = 110 * KILOMETRE_PER_HOUR,
  rank = 16,
  lanes = { SHOULDER, MOTORWAY_LANE, MOTORWAY_LANE, SHOULDER },
})

define.profile(
  "slip_road",
  { speed = 80 * KILOMETRE_PER_HOUR, rank = 15, lanes = { SHOULDER, MOTORWAY_LANE, SHOULDER } }
)

define.profile("footpath", { lanes = { { use = "path" } } })

define.default("profile", "street")
