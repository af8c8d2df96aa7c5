-- The ground in the window: its brushes, importing land cover, and exporting to a GIS.
require("ground.brush")
require("ground.exporting")
require("ground.importing")
