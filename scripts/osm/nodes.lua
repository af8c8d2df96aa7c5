-- Says how a node controls the traffic that passes it.
local values = require("osm.values")

local nodes = {}

---@class osm.Control
---@field kind "signal"|"stop"|"all_stop"|"give_way"|"mini_roundabout"|"crossing"|"zebra"|"signal_crossing"
---@field direction "forward"|"backward"|nil the traffic it faces, along the way; nil for all, or when unknown

local DIRECTIONS = values.set("forward backward")
local FOR_WALKERS = values.set("pedestrian_crossing crossing")
local SELDOM_RED = values.set("emergency blinker")
local PAINTED = values.set("zebra marked uncontrolled")

---@param tags osm.Tags
---@return string
local function crossing_kind(tags)
  if tags.crossing == "traffic_signals" or tags["crossing:signals"] == "yes" then
    return "signal_crossing"
  end
  local markings = tags["crossing:markings"]
  local is_painted = markings and markings ~= "no" or not markings and PAINTED[tags.crossing]
  return (is_painted or tags.crossing_ref == "zebra") and "zebra" or "crossing"
end

---@param tags osm.Tags
---@return string?
local function kind_of(tags)
  local highway = tags.highway
  if highway == "traffic_signals" and not SELDOM_RED[tags.traffic_signals] then
    return FOR_WALKERS[tags.traffic_signals] and "signal_crossing" or "signal"
  elseif highway == "stop" then
    return tags.stop == "all" and "all_stop" or "stop"
  elseif highway == "give_way" or highway == "mini_roundabout" then
    return highway
  elseif highway == "crossing" and tags.crossing ~= "no" then
    return crossing_kind(tags)
  end
  return nil
end

---@param tags osm.Tags
---@return osm.Control?
function nodes.control(tags)
  local kind = kind_of(tags)
  local direction = tags["traffic_signals:direction"] or tags["stop:direction"] or tags.direction
  return kind and { kind = kind, direction = DIRECTIONS[direction] and direction or nil }
end

return nodes
