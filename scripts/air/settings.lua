-- The settings of the town's air.
local setting = byway.setting

---Declares a setting that lists places.
---@param name string
---@param about string
---@return number[][] places, string text
local function places_setting(name, about)
  local text, places = setting(name, { default = "", about = about }), {}
  for place in text:gmatch("[^;]+") do
    local x, y = place:match("^([^,]*),([^,]*)$")
    x, y = tonumber(x or ""), tonumber(y or "")
    if not (x and y and math.abs(x) + math.abs(y) < math.huge) then
      error(("%s takes places such as 10,20;-35,0, not '%s'"):format(name, place), 0)
    end
    places[#places + 1] = { x, y }
  end
  return places, text
end

local settings = {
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
}

settings.probes, settings.probes_text = places_setting("air_probes", "Places to measure, such as 10,20;-35,0.")
settings.area, settings.area_text =
  places_setting("air_area", "Two corners, such as -200,-200;200,200, of the part of the map that has air.")

return settings
