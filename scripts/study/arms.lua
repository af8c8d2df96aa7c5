-- Finds the arms of a junction by the names that people have for them, and where trips on those start and end.
local code = require("rules.highway_code")
local compass = require("study.compass")
local plain = require("study.plain")

local finder = {}

local WIDEST_MISS = math.rad(60) -- between a compass point and the arm that it means
local TOO_CLOSE = math.rad(10) -- for one of two arms to be the one that is meant
local APPROACH, DEPARTURE = 90, 40 -- of lane over which counted traffic drives

-- Turned to the left, from straight on.
local TURNS = {
  left = math.pi / 2,
  right = -math.pi / 2,
  straight = 0,
  through = 0,
  thru = 0,
  ahead = 0,
  back = math.pi,
  uturn = math.pi,
}

---@param arms byway.Arm[]
---@return string
local function describe(arms)
  local parts = {}
  for index, arm in ipairs(arms) do
    local road = arm.road
    local id = road.osm_id and (", way %d"):format(road.osm_id) or ""
    parts[index] = ("%s (%s%s)"):format(road.name or "no name", compass.name(arm.heading), id)
  end
  return table.concat(parts, "; ")
end

-- The one nearest to the heading, or several if that is in doubt.
---@param arms byway.Arm[]
---@param heading number
---@return byway.Arm[]
local function towards(arms, heading)
  local least, found = WIDEST_MISS, {}
  for _, arm in ipairs(arms) do
    least = math.min(least, code.angle_between(arm.heading, heading))
  end
  for _, arm in ipairs(arms) do
    local miss = code.angle_between(arm.heading, heading)
    found[#found + 1] = miss <= math.min(least + TOO_CLOSE, WIDEST_MISS) and arm or nil
  end
  return found
end

-- Northbound traffic enters by the south arm, and leaves by the north one.
---@param name string
---@param entering boolean
---@return number?
local function heading_named(name, entering)
  local travel = compass.heading(name:match("^(.+)bound$") or name:match("^([nesw]+)b$") or "")
  return compass.heading(name) or travel and travel + (entering and math.pi or 0)
end

---@param arms byway.Arm[]
---@param name string made plain
---@param entering boolean
---@return byway.Arm[]
local function named(arms, name, entering)
  local exact, qualified, heading = {}, {}, heading_named(name, entering)
  for _, arm in ipairs(arms) do
    local street = plain(arm.road.name)
    local rest = street ~= "" and name:sub(1, #street) == street and heading_named(name:sub(#street + 1), entering)
    exact[#exact + 1] = (name == street or name == plain(arm.road.osm_id)) and arm or nil
    qualified[#qualified + 1] = rest and arm or nil
    heading = heading or rest or nil
  end
  return (#exact > 0 or not heading) and exact or towards(#qualified > 0 and qualified or arms, heading)
end

---@param lanes byway.Lane[]
---@return byway.Lane?
local function lane_for_motors(lanes)
  for _, lane in ipairs(lanes) do
    if lane:allows("motor") or lane:allows("bus") then
      return lane
    end
  end
  return nil
end

---@param node byway.Node
---@param name string|integer
---@param from byway.Arm? for an exit: the arm that `left` and the like are seen from
---@param entering boolean
---@return byway.Arm
local function find_arm(node, name, from, entering)
  local junction = node.junction or error("nobody drives through this node", 3)
  local arms, way = {}, entering and "in" or "out"
  for _, arm in ipairs(junction.arms) do
    arms[#arms + 1] = lane_for_motors(entering and arm.entries or arm.exits) and arm or nil
  end
  local turn = TURNS[plain(name)]
  local found = from and turn and towards(arms, from.heading + math.pi + turn) or named(arms, plain(name), entering)
  if #found == 0 then
    error(("'%s' is none of this junction's ways %s: %s"):format(name, way, describe(arms)), 3)
  elseif #found > 1 then
    error(("'%s' could be any of these ways %s: %s"):format(name, way, describe(found)), 3)
  end
  return found[1]
end

---The arm by which traffic arrives: a way's id, "north", "northbound", "High Street" or "High Street north".
---@param node byway.Node
---@param name string|integer
---@return byway.Arm
function finder.entry(node, name)
  local arm = find_arm(node, name, nil, true)
  return arm
end

---The arm by which traffic leaves, named likewise; or, from a given entry, "left", "straight", "right" or "back".
---@param node byway.Node
---@param name string|integer
---@param from byway.Arm?
---@return byway.Arm
function finder.exit(node, name, from)
  local arm = find_arm(node, name, from, false)
  return arm
end

-- The lane that carries straightest on from this one, or into it.
---@param lane byway.Lane
---@param upstream boolean
---@return byway.Lane?
local function continuation(lane, upstream)
  local junction = (lane.forward == upstream and lane.road.from or lane.road.to).junction
  local best, least = nil, math.huge
  for _, turn in ipairs(junction and junction.turns or {}) do
    local near, far = upstream and turn.exit or turn.entry, upstream and turn.entry or turn.exit
    local bend = math.abs(turn.angle) + (far:allows("motor") and 0 or 1)
    if near.road == lane.road and turn.direction ~= "back" and lane_for_motors({ far }) and bend < least then
      best, least = far, bend
    end
  end
  return best
end

---@param lane byway.Lane
---@param share number of the way along it
---@return byway.Place
local function place_on(lane, share)
  return {
    road = lane.road,
    at = lane.forward and share or 1 - share,
    direction = lane.forward and "forward" or "backward",
  }
end

---@param arm byway.Arm
---@param entering boolean
---@return byway.Lane
local function lane_of(arm, entering)
  return lane_for_motors(entering and arm.entries or arm.exits) or error("no motor traffic goes this way", 3)
end

---Halfway along an arm, going in or out.
---@param arm byway.Arm
---@param entering boolean
---@return byway.Place
function finder.middle(arm, entering)
  return place_on(lane_of(arm, entering), 0.5)
end

---Where trips that enter by an arm start, or those that leave by it end. A short arm is followed further out.
---@param arm byway.Arm
---@param entering boolean
---@return byway.Place
function finder.place(arm, entering)
  local lane = lane_of(arm, entering)
  local left = (entering and APPROACH or DEPARTURE) - lane.length
  local further = left > 0 and continuation(lane, entering)
  while further do
    lane, left = further, left - math.max(further.length, 1)
    further = left > 0 and continuation(lane, entering)
  end
  return place_on(lane, entering and 0 or 1)
end

return finder
