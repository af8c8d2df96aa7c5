-- A crossroads of mopeds, which ignore the lanes, flow round cars and buses, and leave each green as a swarm.
local layouts = require("study.layouts")

local map, traffic = byway.map, byway.traffic

local PRIMED = 30 -- on each arm

local flow = byway.setting("flow", { default = 2300, min = 0, max = 8000, about = "Vehicles an hour, from each arm." })
local mopeds = byway.setting("mopeds", { default = 0.92, min = 0, max = 1, about = "Their share of the traffic." })

map.describe({ title = "Saigon", view = { -90, -60, 90, 60 } })
local cross = layouts.cross({
  rule = "signals",
  params = { plan = "fixed", green = 28, bike_box = 7, gap = 1.5, protect = "never" },
  main = "boulevard",
  side = "boulevard",
  length = 240,
})

local ARMS = { "east", "north", "west", "south" }
local rest = 1 - mopeds
local mix = { moped = mopeds, car = 0.7 * rest, bus = 0.1 * rest, bicycle = 0.2 * rest }
for index, arm in ipairs(ARMS) do
  for quarter, share in ipairs({ 0.12, 0.83, 0.05 }) do
    local to = cross.ends[ARMS[(index + quarter - 1) % #ARMS + 1]]
    traffic.flow({ from = cross.ends[arm], to = to, per_hour = share * flow, mix = mix, name = arm .. " " .. quarter })
  end
  for place = PRIMED, 1, -1 do
    local from = { road = cross.roads[arm], at = 0.2 + 0.7 * place / PRIMED, direction = "forward" }
    local to = cross.ends[ARMS[(index + 1) % #ARMS + 1]]
    traffic.spawn({ kind = place % 10 == 5 and "car" or "moped", from = from, to = to })
  end
end
