-- The settings of the town's air.
local setting = byway.setting

return {
  on = setting("air", { default = false, about = "Wind carries each vehicle's exhaust round the buildings." }),
  wind = setting("air_wind", { default = 2.5, min = 0, max = 15, step = 0.5, about = "The wind's speed, in m/s." }),
  wind_from = setting("air_wind_from", {
    default = 245,
    min = 0,
    max = 360,
    step = 5,
    about = "Where the wind comes from, in degrees clockwise from north.",
  }),
  diesel = setting(
    "air_diesel",
    { default = 0.35, min = 0, max = 1, step = 0.05, about = "The share of diesel cars." }
  ),
  depth = setting("air_depth", { default = 10, min = 2, max = 50, about = "Metres through which exhaust is mixed." }),
  mixing = setting("air_mixing", {
    default = 2,
    min = 0,
    max = 20,
    step = 0.5,
    about = "How fast eddies spread it, in m²/s.",
  }),
  cell = setting("air_cell", { default = 4, min = 1, max = 50, about = "Metres; a large map gets larger cells." }),
  probes = setting("air_probes", { default = "", about = "Places to measure, such as 10,20;-35,0." }),
}
