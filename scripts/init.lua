-- The stock game. It uses nothing that a mod cannot.
local side = byway.setting("driving_side", {
  default = "auto",
  choices = { "auto", "left", "right" },
  about = "Left to itself, a drawn map drives on the right and an imported one as its country does.",
})
if side ~= "auto" then
  byway.map.driving_side(side, true)
end

require("vehicles.drivers")
require("vehicles.mobil")
require("vehicles.riders")
require("vehicles.passing")
require("vehicles.looks")
require("vehicles.heavy_looks")
require("vehicles.guided_looks")
require("sound.sounds")
require("vehicles.engines")
require("vehicles.kinds")
require("vehicles.guided")

require("streets.surfaces")
require("streets.lanes")
require("streets.markings")
require("streets.profiles")
require("streets.ways")

require("rules.priority")
require("rules.courtesy")
require("rules.roundabout")
require("rules.signal_heads")
require("rules.signals")
require("rules.level_crossing")

require("transit")
require("parking")

require("osm")
require("ui")
require("tools")
require("buildings.tool")
require("buildings.overlay")
require("clock.night")
require("people.panel")
require("transit.interface")
require("ground")
require("crashes")
require("walking")
require("birds")
require("sound")
require("air.overlays")
require("air.tool")
