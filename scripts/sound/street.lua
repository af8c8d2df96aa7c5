-- Crashes, and the horns and bells of those who are held up.
local define, sound, view = byway.define, byway.sound, byway.view

local GLANCES = 1.2 -- in a second, each at some vehicle in earshot
local PATIENCE = 12 -- s of standing
local HARDEST_CRASH = 14 -- m/s
local VEXING = { obstacle = 0.5, oncoming = 0.2, room = 0.15, priority = 0.1, crossing = 0.1, lane_change = 0.2 }

---@param vehicle byway.Vehicle
local function hoot(vehicle)
  local horn = byway.definition("vehicle", vehicle.kind).horn
  if horn and vehicle.x then
    sound.play(horn, { x = vehicle.x, y = vehicle.y, pitch = 0.9 + 0.03 * (vehicle.id % 8) })
  end
end

---@param vehicle byway.Vehicle
---@return number the chance that it hoots, when it is glanced at
local function temper(vehicle)
  if byway.definition("vehicle", vehicle.kind).horn == "bicycle_bell" and vehicle.speed > 1 then
    return (vehicle.passing or vehicle.turn) and 0.8 or 0.2
  end
  return vehicle.standing > PATIENCE and VEXING[vehicle.reason] or 0
end

define.widget("horns", {
  listen = function(seconds)
    if view.status().paused or math.random() > GLANCES * seconds then
      return
    end
    local x, y, height = sound.ear()
    local reach = math.min(2 * height, 400)
    local vehicle =
      byway.watch.vehicle_at(x + reach * (2 * math.random() - 1), y + reach * (math.random() - 0.5), reach / 3)
    if vehicle and vehicle.state == "driving" and math.random() < temper(vehicle) then
      hoot(vehicle)
    end
  end,
})

define.command("horn", {
  about = "Sound the horn of the vehicle that you drive",
  shortcut = "shift+h",
  enabled = function()
    return require("crashes.player").vehicle() ~= nil
  end,
  run = function()
    local vehicle = require("crashes.player").vehicle()
    if vehicle then
      hoot(vehicle)
    end
  end,
})

for _, blow in ipairs({ "crash", "knock" }) do
  byway.on(blow, function(event)
    sound.play(blow, { x = event.x, y = event.y, volume = math.min(0.2 + event.speed / HARDEST_CRASH, 1.2) })
  end)
end
