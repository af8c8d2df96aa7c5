-- The stock cross-sections of ways that are not streets.
local profile = byway.define.profile

local KILOMETRE_PER_HOUR = 1 / 3.6

profile("cycle_track", {
  speed = 25 * KILOMETRE_PER_HOUR,
  rank = 2,
  corner_radius = 2,
  markings = "none",
  lanes = {
    { use = "cycle", direction = "backward", width = 1.4, surface = "cycle_track" },
    { use = "cycle", direction = "forward", width = 1.4, surface = "cycle_track" },
  },
})

local RAIL = { use = "rail" }

profile("railway", { speed = 100 * KILOMETRE_PER_HOUR, markings = "none", lanes = { RAIL } })
profile("double_track", { extends = "railway", surface = "gravel", lanes = { RAIL, { use = "ballast" }, RAIL } })
profile("tramway", { extends = "double_track", speed = 50 * KILOMETRE_PER_HOUR })

profile("canal", { speed = 8 * KILOMETRE_PER_HOUR, markings = "none", lanes = { { use = "water" } } })
-- Too narrow for two boats to meet.
profile("narrows", { extends = "canal", lanes = { { use = "water", width = 4 } } })
