-- What each class of way is like when its tags say no more.

---@class osm.Street
---@field rank integer
---@field speed number kilometres an hour
---@field lane_width number
---@field oneway boolean?
---@field oneway_lanes integer?
---@field fast boolean? has shoulders in place of pavements
---@field minor boolean? has neither pavements nor through traffic
---@field single_track boolean?

---@class osm.Track a way that is one lane
---@field use string
---@field speed number kilometres an hour
---@field width number

local classes = {}

---By the value of highway.
---@type table<string, osm.Street>
classes.streets = {
  motorway = { rank = 16, speed = 110, lane_width = 3.6, fast = true, oneway = true, oneway_lanes = 2 },
  motorway_link = { rank = 15, speed = 60, lane_width = 3.6, fast = true, oneway = true },
  trunk = { rank = 14, speed = 80, lane_width = 3.5, fast = true, oneway_lanes = 2 },
  trunk_link = { rank = 13, speed = 50, lane_width = 3.5, fast = true },
  primary = { rank = 12, speed = 50, lane_width = 3.25 },
  primary_link = { rank = 11, speed = 40, lane_width = 3.25 },
  secondary = { rank = 10, speed = 50, lane_width = 3.2 },
  secondary_link = { rank = 9, speed = 40, lane_width = 3.2 },
  tertiary = { rank = 8, speed = 50, lane_width = 3 },
  tertiary_link = { rank = 7, speed = 40, lane_width = 3 },
  unclassified = { rank = 6, speed = 40, lane_width = 3 },
  residential = { rank = 5, speed = 30, lane_width = 3 },
  living_street = { rank = 4, speed = 15, lane_width = 2.8 },
  road = { rank = 3, speed = 30, lane_width = 3, minor = true },
  busway = { rank = 3, speed = 50, lane_width = 3.25, minor = true },
  service = { rank = 1, speed = 20, lane_width = 2.75, minor = true },
  track = { rank = 1, speed = 20, lane_width = 2.75, minor = true, single_track = true },
}

local footway = { use = "path", speed = 5, width = 2 }
local light_rail = { use = "rail", speed = 60, width = 2.8 }

---By key, and then by value.
---@type table<string, table<string, osm.Track>>
classes.tracks = {
  highway = {
    footway = footway,
    path = footway,
    bridleway = footway,
    steps = { use = "path", speed = 2, width = 2 },
    pedestrian = { use = "path", speed = 5, width = 5 },
    cycleway = { use = "cycle", speed = 20, width = 2.5 },
  },
  railway = {
    rail = { use = "rail", speed = 100, width = 3.2 },
    tram = { use = "rail", speed = 40, width = 2.6 },
    light_rail = light_rail,
    subway = light_rail,
    narrow_gauge = light_rail,
  },
  waterway = {
    canal = { use = "water", speed = 8, width = 10 },
    river = { use = "water", speed = 10, width = 15 },
  },
}

return classes
