-- Turns the tags of a way into the profile of a road, path, railway or canal.
local carriageway = require("osm.carriageway")
local classes = require("osm.classes")
local roadside = require("osm.roadside")
local values = require("osm.values")

local ways = {}

---@alias osm.Direction "forward"|"backward"|"both"

---@class osm.Lane
---@field use "motor"|"bus"|"cycle"|"parking"|"pavement"|"verge"|"shoulder"|"median"|"path"|"rail"|"water"
---@field direction osm.Direction? "both" between other motor lanes is a centre turning lane
---@field width number metres
---@field turns string[]? the arrows painted on it

---@class osm.Profile
---@field speed number metres per second
---@field rank integer the greater, the more important; 0 where no motor traffic goes
---@field level integer
---@field bridge boolean
---@field tunnel boolean
---@field roundabout boolean
---@field name string?
---@field through boolean whether general car traffic may use it
---@field lanes osm.Lane[] from left to right, looking along the way

local HIGHEST_LAYER = 10
local NARROWEST, WIDEST = 0.5, 100

local ROUNDABOUTS = values.set("roundabout circular")
local CLOSED = values.set("no private agricultural forestry delivery emergency military permit psv bus")
local UNBUILT = values.set("construction proposed planned abandoned disused razed")
local NOT_TUNNELS = values.set("no building_passage")
local FLOWS = {
  yes = "forward",
  ["true"] = "forward",
  ["1"] = "forward",
  ["-1"] = "backward",
  reverse = "backward",
  no = "both",
  alternating = "both",
  reversible = "forward", -- one way at any one time
}
local SPEED_KEYS = { "maxspeed", "maxspeed:forward", "maxspeed:backward", "maxspeed:type", "zone:maxspeed" }

---@param tags osm.Tags
---@param class osm.Street|osm.Track
---@return osm.Direction
local function flow_of(tags, class)
  return FLOWS[tags.oneway] or (class.oneway or ROUNDABOUTS[tags.junction]) and "forward" or "both"
end

---@param tags osm.Tags
---@param class osm.Street|osm.Track
---@return number
local function speed_of(tags, class)
  for _, key in ipairs(SPEED_KEYS) do
    local speed = values.speed(tags[key])
    if speed then
      return speed
    end
  end
  return class.speed * values.KILOMETRE_PER_HOUR
end

---@param tags osm.Tags
---@param lanes osm.Lane[]
---@return boolean
local function admits_cars(tags, lanes)
  local has_motor_lane = false
  for _, lane in ipairs(lanes) do
    has_motor_lane = has_motor_lane or lane.use == "motor"
  end
  return has_motor_lane and not CLOSED[tags.motorcar or tags.motor_vehicle or tags.vehicle or tags.access]
end

-- The width tag runs from kerb to kerb.
---@param lanes osm.Lane[]
---@return number
local function width_within_kerbs(lanes)
  local width = 0
  for _, lane in ipairs(lanes) do
    width = width + (lane.use == "pavement" and 0 or lane.width)
  end
  return width
end

---@param street osm.Layout
---@return osm.Lane[]
local function street_lanes(street)
  local lanes = carriageway.lanes(street)
  local left, right = roadside.lanes(street, "left"), roadside.lanes(street, "right")
  local width = values.length(street.tags["width:carriageway"] or street.tags.width, NARROWEST, WIDEST)
  if width then
    carriageway.fit(lanes, width - width_within_kerbs(left) - width_within_kerbs(right))
  end
  for _, lane in ipairs(left) do
    table.insert(lanes, 1, lane)
  end
  return table.move(right, 1, #right, #lanes + 1, lanes)
end

---@param tags osm.Tags
---@param track osm.Track
---@return osm.Lane[]
local function track_lanes(tags, track)
  local width = track.use ~= "rail" and values.length(tags.width, NARROWEST, WIDEST) or track.width
  return { { use = track.use, direction = flow_of(tags, track), width = width } }
end

---@param tags osm.Tags
---@param class osm.Street|osm.Track
---@param lanes osm.Lane[]
---@return osm.Profile
local function describe(tags, class, lanes)
  local bridge = (tags.bridge or "no") ~= "no"
  local tunnel = not NOT_TUNNELS[tags.tunnel or "no"]
  return {
    speed = speed_of(tags, class),
    rank = class.rank or 0,
    level = values.integer(tags.layer, -HIGHEST_LAYER, HIGHEST_LAYER) or bridge and 1 or tunnel and -1 or 0,
    bridge = bridge,
    tunnel = tunnel,
    roundabout = ROUNDABOUTS[tags.junction] or false,
    name = tags.name or tags.ref,
    through = not class.minor and admits_cars(tags, lanes),
    lanes = lanes,
  }
end

---Gives nil and a reason for a road that is left out, and nil alone for a way that is no kind of road.
---@param tags osm.Tags
---@param driving_side osm.Side
---@return osm.Profile? profile
---@return string? reason
function ways.profile(tags, driving_side)
  local class = classes.streets[tags.highway]
  local tracks = classes.tracks
  local track = tracks.highway[tags.highway] or tracks.railway[tags.railway] or tracks.waterway[tags.waterway]
  if not class and not track then
    if UNBUILT[tags.highway] or UNBUILT[tags.railway] then
      return nil, "not in use"
    end
    return nil, tags.highway and "of an unsupported kind of highway"
  elseif tags.area == "yes" then
    return nil, "mapped as an area"
  elseif not class then
    return describe(tags, track, track_lanes(tags, track))
  end
  local street = {
    tags = tags,
    class = class,
    flow = flow_of(tags, class),
    driving_side = driving_side,
    speed = speed_of(tags, class),
  }
  return describe(tags, class, street_lanes(street))
end

return ways
