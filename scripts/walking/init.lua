require("walking.pedestrian")
require("walking.strolling")
