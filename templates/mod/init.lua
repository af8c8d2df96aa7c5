-- Drivers keep to a lower speed. Start `byway --mod` with this folder, change a line and save: the traffic follows.
-- `byway api` prints all that a mod can do, and your editor completes it if it has lua-language-server.
local storage = byway.storage -- outlasts a reload, and is saved

local limit = byway.setting("limit", { default = 30, min = 5, max = 130, about = "The speed to keep to, in km/h." })
local stock = byway.definition("driver", "idm")

-- Defining an id that exists replaces it. Give a new one this mod's name as a prefix: "my_mod:careful".
byway.define.driver("idm", {
  extends = "idm",
  accelerate = function(me, gap, lead_speed)
    return math.min(stock.accelerate(me, gap, lead_speed), limit / 3.6 - me.speed)
  end,
})

storage.trips = storage.trips or 0

byway.on("vehicle_finished", function(event)
  if event.vehicle.arrived then
    storage.trips = storage.trips + 1
  end
end)
