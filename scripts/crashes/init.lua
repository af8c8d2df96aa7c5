-- What happens off the tracks: reckless drivers, wrecks, props, and the player at the wheel.
require("crashes.pilots")
require("crashes.homing")
require("crashes.props")
require("crashes.placing")
require("crashes.player")
