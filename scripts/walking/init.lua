require("walking.pedestrian")
require("walking.strolling")
require("walking.tool")
