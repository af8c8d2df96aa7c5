-- Roundabouts: traffic that enters gives way to traffic on the ring. Each turn runs all the way round to its exit.
local code = require("rules.highway_code")
local maths = require("maths")

local define, map = byway.define, byway.map

local TAU = 2 * math.pi
local GAP, SIGHT = 2.3, 8 -- fitted to the Highway Capacity Manual's curve for a one-lane entry
local FLARE_RADIUS = 11 -- of the bends on to the ring and off it
local APRON = 1.5 -- the paved rim of the island
local PAVEMENT, KERB = 2, 0.2
local AHEAD_FROM, AHEAD_TO = math.rad(150), math.rad(210) -- exits that either lane of a two-lane ring serves

-- 1 where traffic goes round anticlockwise.
---@return integer
local function spin()
  return map.driving_side() == "right" and 1 or -1
end

-- How far round the ring one heading lies from another, above 0 and up to a full turn.
---@param from number
---@param to number
---@return number
local function way_round(from, to)
  return TAU - (spin() * (from - to)) % TAU
end

-- Where an arc that leaves the lane's line touches a ring of this radius, as an angle about the centre.
---@param junction byway.Junction
---@param lane byway.Lane
---@param radius number
---@param entering boolean
---@return number
local function touching_angle(junction, lane, radius, entering)
  local x, y, heading = lane:point(entering and lane.length or 0)
  local outward = entering and heading + math.pi or heading
  local side = entering and spin() or -spin()
  local offset = side * (math.cos(outward) * (y - junction.y) - math.sin(outward) * (x - junction.x))
  local sine = (offset + FLARE_RADIUS) / (radius + FLARE_RADIUS)
  return outward + side * math.asin(maths.clamp(sine, -1, 1))
end

---@param junction byway.Junction
---@param entry byway.Lane
---@param exit byway.Lane
---@param radius number
---@param between_arms number
local function connect(junction, entry, exit, radius, between_arms)
  local first = touching_angle(junction, entry, radius, true)
  local sweep = way_round(first, touching_angle(junction, exit, radius, false))
  local waypoints = {}
  local pieces = math.ceil(sweep / (math.pi / 2))
  for piece = 0, sweep < between_arms and pieces or -1 do
    local angle = first + spin() * sweep * piece / pieces
    local x, y = junction.x + radius * math.cos(angle), junction.y + radius * math.sin(angle)
    table.insert(waypoints, { x, y, angle + spin() * math.pi / 2 })
  end
  junction:connect(entry, exit, waypoints)
end

---@param lanes byway.Lane[]
---@return byway.Lane[] general, byway.Lane[] reserved
local function split_lanes(lanes)
  local general, reserved = {}, {}
  for _, lane in ipairs(lanes) do
    table.insert(lane:allows("motor") and general or reserved, lane)
  end
  return general, reserved
end

-- On two lanes, the outer one serves the exits up to straight ahead and the inner one those from there on.
---@param junction byway.Junction
---@param from byway.Arm
---@param to byway.Arm
local function connect_arms(junction, from, to)
  local params = junction.params
  local round = way_round(from.heading, to.heading)
  local general_entries = split_lanes(from.entries)
  local general_exits, reserved_exits = split_lanes(to.exits)
  local two_abreast = params.lanes == 2 and #general_entries > 1
  for _, entry in ipairs(from.entries) do
    local inner = two_abreast and entry:allows("motor") and entry ~= general_entries[1]
    local serves = inner and round >= AHEAD_FROM or not inner and (round <= AHEAD_TO or not two_abreast)
    local radius = params.radius - (inner and params.lane_width or 0)
    local exits = { general_exits[inner and #general_exits or 1] }
    table.move(reserved_exits, 1, inner and 0 or #reserved_exits, #exits + 1, exits)
    for _, exit in ipairs(exits) do
      if (serves or not entry:allows("motor")) and entry:shares_users(exit) then
        connect(junction, entry, exit, radius, round)
      end
    end
  end
end

---@param params table
local function check(params)
  assert(params.lanes == 1 or params.lanes == 2, "a roundabout has 1 or 2 lanes")
  local least = 7 + (params.lanes - 1) * params.lane_width
  assert(params.radius >= least, ("this roundabout needs a radius of %g m or more"):format(least))
end

---@param junction byway.Junction
local function mark_entries(junction)
  for _, arm in ipairs(junction.arms) do
    code.mark_arm(junction, arm, "give_way")
  end
end

define.junction("roundabout", {
  -- The radius is that of the middle of the outer lane.
  params = { radius = 15, lanes = 1, lane_width = 5.5, gap = GAP, sight = SIGHT },
  counts_as = "roundabouts",
  precedence = 5,

  setback = function(params)
    check(params)
    return math.sqrt(params.radius * (params.radius + 2 * FLARE_RADIUS)) + 0.5
  end,

  build = function(junction)
    local params = junction.params
    local outer = params.radius + params.lane_width / 2
    local inner = outer - params.lanes * params.lane_width
    junction:disc("pavement", outer + PAVEMENT)
    junction:disc("kerb", outer + KERB)
    junction:disc("asphalt", outer)
    junction:disc("apron", inner)
    junction:disc("island", inner - APRON)
    for _, from in ipairs(junction.arms) do
      for _, to in ipairs(junction.arms) do
        connect_arms(junction, from, to)
      end
    end
  end,

  prepare = mark_entries,

  -- Give way to those who pass in front of your entry.
  yields = function(mine, theirs)
    local from = theirs.from.heading
    return mine.from ~= theirs.from and way_round(from, mine.from.heading) < way_round(from, theirs.to.heading)
  end,
})

-- One entry to a roundabout that is drawn as a ring of roads, as maps have them.
define.junction("roundabout_entry", { extends = "priority", params = { gap = GAP, sight = SIGHT }, precedence = 1 })

-- A painted dot: give way to those who come from the side that the ring would bring them from.
define.junction("mini_roundabout", {
  params = { gap = GAP, sight = SIGHT },
  precedence = 4,
  build = function(junction)
    junction:disc("apron", 1.2)
  end,
  prepare = mark_entries,
  yields = function(mine, theirs)
    return theirs.side == (spin() == 1 and "left" or "right")
      or theirs.side == "ahead" and theirs.across and not mine.across
  end,
})
