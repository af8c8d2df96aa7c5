-- Speed cameras. A camera is a component of a road, so it is saved, and goes when its road does. To try it:
--   byway town --mod speed_camera
local define, ecs, storage = byway.define, byway.ecs, byway.storage

local tolerance = byway.setting("tolerance", { default = 3, min = 0, max = 30, about = "Over the limit, in per cent." })

local REACH = 15 -- metres each way

define.component("speed_camera:camera", { fields = { x = 0, y = 0, caught = 0, flashed = -1 } })
define.component("speed_camera:fined") -- a tag, so that a driver pays once in a trip

storage.fastest = storage.fastest or 0

define.system("speed_camera:watch", {
  query = { "vehicle" },
  without = { "speed_camera:fined" },
  every = 0.5,
  ---@param vehicle byway.Vehicle
  run = function(vehicle)
    local road = vehicle.lane and vehicle.lane.road
    local camera = road and ecs.get(road, "speed_camera:camera")
    if not (road and camera) or vehicle.speed <= road.speed * (1 + tolerance / 100) then
      return
    end
    if (vehicle.x - camera.x) ^ 2 + (vehicle.y - camera.y) ^ 2 < REACH ^ 2 then
      ecs.set(vehicle, "speed_camera:fined")
      camera.caught, camera.flashed = camera.caught + 1, byway.time()
      storage.fastest = math.max(storage.fastest, vehicle.speed)
      byway.emit("speed_camera:caught", { vehicle = vehicle, road = road })
    end
  end,
})

require("interface")
