-- A street with cars parked on both sides, and room between them for one. Drivers wait in the gaps and go in groups.
local map, traffic = byway.map, byway.traffic

local EDGE = { edge = true }
local LENGTH, SPACING = 420, 6

local flow = byway.setting("flow", { default = 200, min = 0, max = 1000, about = "Vehicles an hour, each way." })

---@param direction "forward"|"backward"
---@return byway.ProfileLane
local function lane(direction)
  return { use = "motor", direction = direction, width = 3.9 }
end

byway.define.profile("terrace", {
  extends = "side_street",
  lanes = { { use = "pavement" }, lane("backward"), lane("forward"), { use = "pavement" } },
})

local west, east = map.node(0, 0, EDGE), map.node(LENGTH, 0, EDGE)
local street = map.road(west, east, { profile = "terrace", name = "Albert Terrace" })
map.describe({ title = "Parked street", view = { 60, -50, 290, 50 } })

local ROWS = { forward = { { 90, 8 }, { 185, 7 }, { 300, 4 } }, backward = { { 96, 7 }, { 182, 8 } } }
for _, direction in ipairs({ "forward", "backward" }) do
  for _, row in ipairs(ROWS[direction]) do
    for place = 0, row[2] - 1 do
      traffic.park({ road = street, at = (row[1] + place * SPACING) / LENGTH, direction = direction })
    end
  end
end

local mix = { car = 70, van = 12, bicycle = 18 }
traffic.flow({ from = west, to = east, per_hour = flow, mix = mix, name = "eastwards" })
traffic.flow({ from = east, to = west, per_hour = flow, mix = mix, name = "westwards" })

local delivery = { road = street, at = 0.88, direction = "forward", stop = 40 }
traffic.flow({
  kind = "van",
  from = west,
  to = east,
  via = { delivery },
  per_hour = 12,
  even = true,
  name = "deliveries",
})
traffic.spawn({ from = { road = street, at = 0.12, direction = "forward" }, to = east })
traffic.spawn({ from = { road = street, at = 0.62, direction = "backward" }, to = west })
