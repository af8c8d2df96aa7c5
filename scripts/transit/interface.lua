-- Public transport in the window.
require("transit.scenery")
require("transit.tool")
