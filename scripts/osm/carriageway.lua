-- The lanes of a street that motor traffic drives in.
local maths = require("maths")
local values = require("osm.values")

local carriageway = {}

local MOST_LANES = 12
local NARROWEST_LANE, WIDEST_LANE = 2.5, 5
local BUS_LANES = values.set("lane opposite_lane")
local ARROWS =
  values.set("left slight_left sharp_left through right slight_right sharp_right reverse merge_to_left merge_to_right")

---@class osm.Layout what is known of a street before its lanes are
---@field tags osm.Tags
---@field class osm.Street
---@field flow osm.Direction
---@field driving_side osm.Side
---@field speed number

---The side of the way on which traffic in this direction has its kerb.
---@param street osm.Layout
---@param direction osm.Direction
---@return osm.Side
function carriageway.kerb_side(street, direction)
  return (direction == "forward") == (street.driving_side == "left") and "left" or "right"
end

---@param text string?
---@return integer?
local function lane_count(text)
  return values.integer(text, 1, MOST_LANES)
end

---@param street osm.Layout
---@param direction osm.Direction
---@return boolean
local function is_against_flow(street, direction)
  return street.flow ~= "both" and street.flow ~= direction
end

-- On a one-way street, a key with no direction speaks of the only one.
---@param street osm.Layout
---@param key string
---@param direction string
---@return string?
local function directed(street, key, direction)
  return street.tags[key .. ":" .. direction] or street.flow == direction and street.tags[key] or nil
end

---@param street osm.Layout
---@param direction osm.Direction
---@return boolean
local function has_kerbside_bus_lane(street, direction)
  local tags = street.tags
  local sided = values.on_side(tags, "busway", carriageway.kerb_side(street, direction))
  if is_against_flow(street, direction) then
    local exempt = tags["oneway:bus"] == "no" or tags["oneway:psv"] == "no"
    return exempt or (sided or tags.busway) == "opposite_lane"
  end
  local counted = directed(street, "lanes:bus", direction) or directed(street, "lanes:psv", direction)
  local on_both_sides = (lane_count(tags["lanes:bus"] or tags["lanes:psv"]) or 0) >= 2
  return BUS_LANES[sided] or tags.busway == "lane" or lane_count(counted) ~= nil or on_both_sides
end

---@param street osm.Layout
---@param total integer?
---@param buses table<osm.Direction, integer>
---@return table<osm.Direction, integer>
local function count_oneway(street, total, buses)
  local flow = street.flow
  local against = flow == "forward" and "backward" or "forward"
  local arrows = directed(street, "turn:lanes", flow)
  local count = lane_count(street.tags["lanes:" .. flow])
    or total and math.max(1, total - buses[against])
    or arrows and math.min(#values.split(arrows, "|"), MOST_LANES)
    or (street.class.oneway_lanes or 1) + buses[flow]
  return { [flow] = count, [against] = buses[against], both = 0 }
end

---@param street osm.Layout
---@param total integer?
---@param buses table<osm.Direction, integer>
---@return table<osm.Direction, integer>
local function count_two_way(street, total, buses)
  local tags = street.tags
  local forward, backward = lane_count(tags["lanes:forward"]), lane_count(tags["lanes:backward"])
  local centre = values.integer(tags["lanes:both_ways"], 1, 1) or 0
  if total then
    local rest = total - centre
    forward = forward or backward and rest - backward or math.ceil((rest + buses.forward - buses.backward) / 2)
    backward = backward or rest - forward
  end
  return {
    forward = math.max(1, forward or (1 + buses.forward)),
    backward = math.max(1, backward or (1 + buses.backward)),
    both = tags.centre_turn_lane == "yes" and 1 or centre,
  }
end

---@param street osm.Layout
---@param buses table<osm.Direction, integer>
---@return table<osm.Direction, integer>
local function count_lanes(street, buses)
  local total = lane_count(street.tags.lanes)
  if street.flow ~= "both" then
    return count_oneway(street, total, buses)
  elseif total == 1 or not total and street.class.single_track then
    return { forward = 0, backward = 0, both = 1 }
  end
  return count_two_way(street, total, buses)
end

-- A list for the wrong number of lanes cannot be matched to them.
---@param text string?
---@param lanes osm.Lane[]
---@return string[]
local function per_lane(text, lanes)
  local entries = text and values.split(text, "|") or {}
  return #entries == #lanes and entries or {}
end

---@param lanes osm.Lane[]
---@param text string?
local function mark_bus_lanes(lanes, text)
  for index, access in ipairs(per_lane(text, lanes)) do
    if access == "designated" then
      lanes[index].use = "bus"
    end
  end
end

---@param lanes osm.Lane[]
---@param text string?
local function mark_turns(lanes, text)
  for index, entry in ipairs(per_lane(text, lanes)) do
    local turns = {}
    for _, arrow in ipairs(values.split(entry, ";")) do
      turns[#turns + 1] = ARROWS[arrow] and arrow or nil
    end
    lanes[index].turns = turns[1] and turns
  end
end

-- The lanes of one direction, from left to right as their drivers see them.
---@param street osm.Layout
---@param direction osm.Direction
---@param count integer
---@param has_bus_lane boolean
---@return osm.Lane[]
local function lanes_going(street, direction, count, has_bus_lane)
  local lanes = {}
  local use = street.tags.highway == "busway" and "bus" or "motor"
  for index = 1, count do
    lanes[index] = { use = use, direction = direction, width = street.class.lane_width }
  end
  local suffix = direction == "both" and "both_ways" or direction
  local listed = directed(street, "bus:lanes", suffix) or directed(street, "psv:lanes", suffix)
  if listed then
    mark_bus_lanes(lanes, listed)
  elseif has_bus_lane and (count > 1 or count == 1 and is_against_flow(street, direction)) then
    lanes[street.driving_side == "left" and 1 or count].use = "bus"
  end
  mark_turns(lanes, directed(street, "turn:lanes", suffix))
  return lanes
end

---From left to right, looking along the way.
---@param street osm.Layout
---@return osm.Lane[]
function carriageway.lanes(street)
  local buses = {
    forward = has_kerbside_bus_lane(street, "forward") and 1 or 0,
    backward = has_kerbside_bus_lane(street, "backward") and 1 or 0,
  }
  local counts = count_lanes(street, buses)
  local order = street.driving_side == "left" and { "forward", "both", "backward" } or { "backward", "both", "forward" }
  local lanes = {}
  for _, direction in ipairs(order) do
    local group = lanes_going(street, direction, counts[direction], buses[direction] == 1)
    for index = 1, #group do
      lanes[#lanes + 1] = group[direction == "backward" and #group + 1 - index or index]
    end
  end
  mark_bus_lanes(lanes, street.tags["bus:lanes"] or street.tags["psv:lanes"])
  return lanes
end

---Shares out a width among the lanes, as far as vehicles still fit them.
---@param lanes osm.Lane[]
---@param width number
function carriageway.fit(lanes, width)
  for _, lane in ipairs(lanes) do
    lane.width = maths.clamp(width / #lanes, NARROWEST_LANE, WIDEST_LANE)
  end
end

return carriageway
