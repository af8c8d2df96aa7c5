-- The interface: it keeps to the edges, so that the town fills the window.
require("ui.camera")
require("ui.commands")
require("ui.keys")
require("ui.status")
require("ui.help")
require("ui.messages")
