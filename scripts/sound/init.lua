-- When the stock sounds are played, and how loudly.
require("sound.volumes")
require("sound.street")
require("sound.birdsong")
require("sound.music")
