-- A slip road joins a motorway by a lane that ends. Raise the flows until the merge breaks down.
local layouts = require("study.layouts")

local map, traffic = byway.map, byway.traffic

local EDGE = { edge = true }

local main_flow =
  byway.setting("main_flow", { default = 2000, min = 0, max = 6000, about = "Vehicles an hour, on the motorway." })
local ramp_flow =
  byway.setting("ramp_flow", { default = 500, min = 0, max = 2500, about = "Vehicles an hour, on the slip road." })
local merge_length =
  byway.setting("merge_length", { default = 250, min = 150, max = 600, about = "Metres of the lane that ends." })
local ramp_rule =
  byway.setting("ramp_rule", { default = "priority", about = "A junction rule for halfway up the slip road." })

-- The stock motorway with one more lane beside the kerb.
---@param extra byway.ProfileLane
---@return byway.Profile
local function motorway_with(extra)
  local profile = byway.definition("profile", "motorway")
  local lanes = { table.unpack(profile.lanes) }
  table.insert(lanes, #lanes, extra)
  profile.lanes = lanes
  return profile
end

local merge_lane = byway.definition("profile", "slip_road").lanes[2]
local widened = motorway_with(merge_lane)
local with_shoulder = motorway_with({ use = "shoulder", width = merge_lane.width })

-- The lane at the kerb leads nowhere, so those in it must change lane before it ends.
byway.define.junction("onramp:taper", {
  build = function(junction)
    local one, other = table.unpack(junction.arms)
    local from, to = #one.entries > 0 and one or other, #one.exits > 0 and one or other
    for index, exit in ipairs(to.exits) do
      junction:connect(from.entries[index + 1], exit)
    end
  end,
})

local kerb = map.driving_side() == "right" and -1 or 1
local west, east = map.node(-700, 0, EDGE), map.node(merge_length + 500, 0, EDGE)
local nose, taper = map.node(0, 0), map.node(merge_length, 0)
local foot, halfway = map.node(-440, 66 * kerb, EDGE), map.node(-220, 33 * kerb)

local upstream = map.road(west, nose, { profile = with_shoulder, name = "upstream" })
map.road(nose, taper, { profile = widened, name = "merge" })
local downstream = map.road(taper, east, { profile = with_shoulder, name = "downstream" })
local ramp = map.road(foot, halfway, { profile = "slip_road", name = "ramp" })
map.road(halfway, nose, { profile = "slip_road", name = "ramp" })
map.junction(taper, "onramp:taper")
map.junction(halfway, ramp_rule)
map.describe({ title = "On-ramp", view = { -230, -90, merge_length + 60, 90 } })

local mix = { car = 88, van = 12 }
traffic.flow({ from = west, to = east, per_hour = main_flow, mix = mix, name = "motorway" })
traffic.flow({ from = foot, to = east, per_hour = ramp_flow, mix = mix, name = "ramp" })
layouts.prime(downstream, main_flow, east)
layouts.prime(upstream, main_flow, east)
layouts.prime(ramp, ramp_flow, east)
byway.stats.detector({ road = downstream, before_end = 100, name = "downstream" })
