require("transit.scenery")
