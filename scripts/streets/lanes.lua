-- What a lane can be used for.
local lane = byway.define.lane

lane(
  "motor",
  { width = 3.2, walk = "beside", surface = "asphalt", users = { "motor", "bus", "bicycle" }, design = "car" }
)
lane("bus", { width = 3.3, walk = "beside", surface = "bus_lane", users = { "bus", "bicycle" }, design = "car" })
lane("cycle", {
  width = 1.6,
  walk = "beside",
  surface = "cycle_lane",
  users = { "bicycle" },
  compulsory = { "bicycle" },
  design = "bicycle",
})

lane("parking", { width = 2.1, walk = "beside", surface = "parking" })
lane("shoulder", { width = 1, surface = "asphalt" })
lane("median", { width = 1.5, walk = "beside", surface = "island" })
lane("pavement", { width = 2, walk = "paved", surface = "pavement", raised = true })
lane("verge", { width = 1.5, walk = "rough", surface = "verge", raised = true })

lane("path", { width = 2, walk = "paved", surface = "path" })
lane("rail", { width = 3, surface = "ballast" })
lane("ballast", { width = 1, surface = "gravel" })
lane("water", { width = 8, surface = "water" })
