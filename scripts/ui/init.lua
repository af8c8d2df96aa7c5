-- The interface: it keeps to the edges, so that the town fills the window.
require("ui.camera")
require("ui.commands")
require("ui.status")
require("ui.toolbar")
require("ui.panels")
require("ui.overlays")
require("ui.time_bar")

require("ui.palette")
require("ui.console")
require("ui.mods")
require("ui.preferences")
require("ui.help")
require("ui.hints")
require("ui.files")

require("ui.understand")
require("ui.traffic")
