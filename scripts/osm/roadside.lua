-- What lies beside the motor lanes of a street: cycle lanes, parking, shoulders and pavements.
local carriageway = require("osm.carriageway")
local values = require("osm.values")

local roadside = {}

local CYCLE_WIDTH, TWO_WAY_CYCLE_WIDTH, SHOULDER_WIDTH, PAVEMENT_WIDTH = 1.5, 2.5, 1.5, 2
local NARROWEST, WIDEST = 0.5, 10
local FASTEST_URBAN_SPEED = 65 * values.KILOMETRE_PER_HOUR

local PARKING_WIDTHS = { parallel = 2, inline = 2, marked = 2, diagonal = 4.5, perpendicular = 5, orthogonal = 5 }
local PARKING_PLACES = values.set("lane street_side on_kerb half_on_kerb shoulder yes")
local WITH_FLOW = values.set("lane track")
local AGAINST_FLOW = values.set("opposite_lane opposite_track")
local CYCLE_DIRECTIONS = { yes = "forward", ["-1"] = "backward", no = "both" }
local OPPOSITE = { forward = "backward", backward = "forward" }

---@param tags osm.Tags
---@param key string
---@param side osm.Side
---@param default number
---@return number
local function width_of(tags, key, side, default)
  return values.length(values.on_side(tags, key, side, ":width") or tags[key .. ":width"], NARROWEST, WIDEST) or default
end

-- The direction of the nearest motor lane.
---@param street osm.Layout
---@param side osm.Side
---@return osm.Direction
local function direction_beside(street, side)
  if street.flow ~= "both" then
    return street.flow
  end
  return carriageway.kerb_side(street, "forward") == side and "forward" or "backward"
end

-- True on both sides of a two-way street.
---@param street osm.Layout
---@param side osm.Side
---@return boolean
local function is_kerb_side(street, side)
  return carriageway.kerb_side(street, direction_beside(street, side)) == side
end

---@param street osm.Layout
---@param side osm.Side
---@return osm.Direction?
local function cycle_direction(street, side)
  local tags = street.tags
  local beside, at_kerb = direction_beside(street, side), is_kerb_side(street, side)
  local sided = values.on_side(tags, "cycleway", side)
  local kind = sided or tags.cycleway
  if AGAINST_FLOW[kind] then
    return (sided or not at_kerb) and OPPOSITE[beside] or nil
  elseif not WITH_FLOW[kind] or not (sided or at_kerb) then
    return nil
  end
  local stated = CYCLE_DIRECTIONS[values.on_side(tags, "cycleway", side, ":oneway") or tags["cycleway:oneway"]]
  local contraflow = not at_kerb and (tags["oneway:bicycle"] == "no" or tags["oneway:bicycle"] == "-1")
  if stated or not contraflow then
    return stated or beside
  end
  local is_only_track = kind == "track" and not cycle_direction(street, side == "left" and "right" or "left")
  return is_only_track and "both" or OPPOSITE[beside]
end

---@param street osm.Layout
---@param side osm.Side
---@return osm.Lane?
local function cycle_lane(street, side)
  local direction = cycle_direction(street, side)
  local width = width_of(street.tags, "cycleway", side, direction == "both" and TWO_WAY_CYCLE_WIDTH or CYCLE_WIDTH)
  return direction and { use = "cycle", direction = direction, width = width }
end

---@param street osm.Layout
---@param side osm.Side
---@return osm.Lane?
local function parking_lane(street, side)
  local tags = street.tags
  local place = values.on_side(tags, "parking", side)
  local width
  if PARKING_PLACES[place] then
    width = PARKING_WIDTHS[values.on_side(tags, "parking", side, ":orientation")] or PARKING_WIDTHS.parallel
  elseif not place then
    width = PARKING_WIDTHS[values.on_side(tags, "parking:lane", side)]
  end
  return width and { use = "parking", direction = direction_beside(street, side), width = width }
end

-- Whether KEY, KEY:SIDE or KEY:both puts something on this side, or nil if the key is not used at all.
---@param tags osm.Tags
---@param key string
---@param side osm.Side
---@return boolean?
local function is_tagged_on(tags, key, side)
  local sided = values.on_side(tags, key, side)
  if sided then
    return sided == "yes"
  elseif tags[key] then
    local first = values.split(tags[key], ";")[1]
    return first == side or first == "both" or first == "yes"
  elseif tags[key .. ":left"] or tags[key .. ":right"] then
    return false
  end
  return nil
end

---@param street osm.Layout
---@param side osm.Side
---@return osm.Lane?
local function pavement(street, side)
  local present = is_tagged_on(street.tags, "sidewalk", side)
  if present == nil then
    local is_urban = not street.class.fast and street.speed <= FASTEST_URBAN_SPEED
    present = is_urban and not street.class.minor and street.tags.motorroad ~= "yes" and street.tags.foot ~= "no"
  end
  return present and { use = "pavement", width = width_of(street.tags, "sidewalk", side, PAVEMENT_WIDTH) } or nil
end

---@param street osm.Layout
---@param side osm.Side
---@return osm.Lane?
local function shoulder(street, side)
  local present = is_tagged_on(street.tags, "shoulder", side)
  if present == nil then
    present = street.class.fast and is_kerb_side(street, side) and not pavement(street, side)
  end
  return present and { use = "shoulder", width = width_of(street.tags, "shoulder", side, SHOULDER_WIDTH) } or nil
end

---From the motor lanes outwards.
---@param street osm.Layout
---@param side osm.Side
---@return osm.Lane[]
function roadside.lanes(street, side)
  local lanes = {}
  for _, make in ipairs({ cycle_lane, parking_lane, shoulder, pavement }) do
    lanes[#lanes + 1] = make(street, side)
  end
  return lanes
end

return roadside
