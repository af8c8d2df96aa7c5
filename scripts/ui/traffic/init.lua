-- The tools that put traffic on the map and count it, and the panel that sets its amount.
require("ui.traffic.trips")
require("ui.traffic.detectors")
require("ui.traffic.panel")
