-- What the tests of vehicles off their tracks have in common.
local watch = require("watch")

local physics, traffic = byway.physics, byway.traffic

local free = {}

-- A road from west to east. Gives a function that starts a vehicle so far along it, and the road's ends.
function free.straight(sim, profile, length)
  length = length or 600
  local road, west, east = watch.straight(length, { profile = profile })
  local function start(x, kind, speed)
    local from = { road = road, at = x / length, direction = "forward" }
    local vehicle = traffic.spawn({ from = from, to = east, kind = kind, speed = speed })
    sim.run_until(function()
      return vehicle.started
    end, 30)
    return vehicle
  end
  return start, west, east
end

function free.halt(sim, vehicle)
  physics.take(vehicle)
  physics.control(vehicle, { brake = 1 })
  sim.run_until(function()
    return vehicle.speed == 0
  end, 10)
end

return free
