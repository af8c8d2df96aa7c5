-- Understanding the traffic: the inspecting tool, the overlays and the charts.
require("ui.understand.inspect")
require("ui.understand.overlays")
require("ui.understand.charts")
require("ui.before_after")
