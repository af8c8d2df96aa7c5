-- Trams, trains and boats.
local define = byway.define

local KILOMETRE_PER_HOUR = 1 / 3.6

---Like carriages, with each bogie `overhang` from its end and `gap` between one and the next.
---@param count integer
---@param size {length: number, width: number, overhang: number, gap: number}
---@param kind table
---@return byway.VehicleKind
local function coupled(count, size, kind)
  local reach = size.overhang + size.gap / 2
  kind.length, kind.width, kind.rear_overhang = size.length, size.width, size.overhang
  kind.wheelbase, kind.trailers = size.length - 2 * size.overhang, {}
  kind.runs_on, kind.group, kind.look = "railway", "rail", "railcar"
  for index = 1, count - 1 do
    kind.trailers[index] = {
      length = size.length,
      width = size.width,
      rear_overhang = size.overhang,
      hitch = -reach,
      drawbar = kind.wheelbase + reach,
      look = "carriage",
    }
  end
  return kind
end

define.vehicle(
  "tram",
  coupled(3, { length = 9.6, width = 2.4, overhang = 1.8, gap = 0.6 }, {
    top_speed = 60 * KILOMETRE_PER_HOUR,
    colours = { "#f2b824" },
    params = { accel = 1.2, brake = 1.3, bend_accel = 1, capacity = 180, doors = 5 },
  })
)

define.vehicle(
  "train",
  coupled(3, { length = 17, width = 2.8, overhang = 2.6, gap = 0.7 }, {
    top_speed = 100 * KILOMETRE_PER_HOUR,
    colours = { "#1f6f8b" },
    params = { accel = 0.8, brake = 0.9, bend_accel = 0.9, capacity = 300, doors = 6, door_seconds = 20 },
  })
)

define.vehicle("boat", {
  length = 14,
  width = 2.4,
  wheelbase = 8,
  rear_overhang = 3,
  top_speed = 10 * KILOMETRE_PER_HOUR,
  runs_on = "water",
  group = "water",
  look = "boat",
  params = { accel = 0.2, brake = 0.25, bend_accel = 0.3, capacity = 30, door_seconds = 20 },
})
