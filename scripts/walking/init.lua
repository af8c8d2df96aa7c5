require("walking.pedestrian")
