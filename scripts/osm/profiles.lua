-- From what a way's tags say to a profile that the map can build. Equal ones are shared, which also tells the importer
-- that two ways can be joined into one road.
local profiles = {}

local NARROWEST = 2.8 -- of a motor lane, so that two buses can pass on the straight
local SINGLE_TRACK = 3.4 -- the least width of one, on which a car and a bicycle can meet
local MOST_LANES_ONE_WAY = 8
local SLOWEST_MOTORWAY_RANK, MARKED_RANK = 15, 6
local ARROWS = {
  left = "left",
  slight_left = "left",
  sharp_left = "left",
  through = "through",
  none = "through",
  merge_to_left = "through",
  merge_to_right = "through",
  right = "right",
  slight_right = "right",
  sharp_right = "right",
}
local QUIET_SURFACES =
  { motor = "service", bus = "service", cycle = "cycle_track", parking = "service", shoulder = "service" }

local single_tracks = byway.setting("single_tracks", {
  default = false,
  about = "An imported two-way street with one lane is a single track, where drivers take turns.",
})

---@type table<string, byway.Profile>
local known = {}

---@param lane osm.Lane
---@return string[]?
local function arrows_of(lane)
  local arrows = {}
  for _, turn in ipairs(lane.turns or {}) do
    arrows[#arrows + 1] = ARROWS[turn]
  end
  return arrows[1] and arrows
end

---@param way osm.Profile
---@return integer
local function count_motor_lanes(way)
  local count = 0
  for _, lane in ipairs(way.lanes) do
    count = count + (lane.use == "motor" and 1 or 0)
  end
  return count
end

-- A lane that is used both ways becomes two, or, between other lanes, a strip that is only for turning from.
---@param lanes byway.ProfileLane[]
---@param lane osm.Lane
---@param way osm.Profile
local function add_shared_lane(lanes, lane, way)
  if lane.use == "motor" and count_motor_lanes(way) > 1 then
    table.insert(lanes, { use = "shoulder", width = lane.width })
    return
  elseif lane.use == "motor" and single_tracks then
    table.insert(lanes, { use = "motor", width = math.max(lane.width, SINGLE_TRACK), direction = "both" })
    return
  end
  local width = math.max(lane.width / 2, lane.use == "cycle" and 1.1 or NARROWEST)
  local on_left = byway.map.driving_side() == "left"
  table.insert(lanes, { use = lane.use, width = width, direction = on_left and "forward" or "backward" })
  table.insert(lanes, { use = lane.use, width = width, direction = on_left and "backward" or "forward" })
end

---@param way osm.Profile
---@return byway.ProfileLane[]
local function lanes_of(way)
  local lanes, running = {}, { forward = 0, backward = 0 }
  for _, lane in ipairs(way.lanes) do
    local driven = way.through and QUIET_SURFACES[lane.use] and lane.direction
    if not driven then
      table.insert(
        lanes,
        { use = lane.use, width = lane.width, surface = not way.through and QUIET_SURFACES[lane.use] or nil }
      )
    elseif lane.direction == "both" then
      add_shared_lane(lanes, lane, way)
    elseif running[lane.direction] < MOST_LANES_ONE_WAY - 1 then
      running[lane.direction] = running[lane.direction] + 1
      local width = lane.use == "cycle" and lane.width or math.max(lane.width, NARROWEST)
      local users = lane.use == "motor" and way.rank >= SLOWEST_MOTORWAY_RANK and { "motor", "bus" } or nil
      table.insert(
        lanes,
        { use = lane.use, width = width, direction = lane.direction, turns = arrows_of(lane), users = users }
      )
    end
  end
  return lanes
end

---@param profile byway.Profile
---@return string
local function key_of(profile)
  local parts = { profile.markings, profile.kerb or "", profile.corner_radius }
  for _, lane in ipairs(profile.lanes) do
    local turns = table.concat(lane.turns or {}, "+")
    table.insert(
      parts,
      table.concat({ lane.use, lane.width, lane.direction or "", lane.surface or "", turns, #(lane.users or "") }, " ")
    )
  end
  return table.concat(parts, ",")
end

---Only streets that general traffic may use are driven on; the rest are drawn.
---@param way osm.Profile
---@return byway.Profile
function profiles.of(way)
  local is_marked = way.through and (way.rank > MARKED_RANK or #way.lanes > 4)
  ---@type byway.Profile
  local profile = {
    lanes = lanes_of(way),
    fixed = true,
    closed = not way.through,
    surface = way.through and "asphalt" or nil,
    kerb = way.through and "kerb" or nil,
    markings = is_marked and "standard" or "none",
    corner_radius = way.rank > MARKED_RANK and 5 or 4,
  }
  local key = key_of(profile)
  known[key] = known[key] or profile
  return known[key]
end

return profiles
