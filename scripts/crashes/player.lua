-- The player at the wheel. The tool sets the controls between steps, so that a rewind can do the same again.
local camera = require("ui.camera")
local maths = require("maths")
local tools = require("ui.tools")
local ui = require("ui.kit")
local units = require("ui.units")

local define, physics, view = byway.define, byway.physics, byway.view

local player = {}

local KEYS = {
  up = "go",
  w = "go",
  down = "stop",
  s = "stop",
  left = "left",
  a = "left",
  right = "right",
  d = "right",
  space = "handbrake",
}
local PICKING_PIXELS = 14
local DRIVING_ZOOM = 9 -- pixels to a metre, at least
local CORNERING = 8.5 -- m/s² that a held key asks of the tyres
local COUNTER_STEER = 0.02 -- rad that it may add to that
local WINDING, UNWINDING = 0.25, 0.5 -- share of the most that the wheels turn in a step
local ABANDONED = 4 -- s with no word from the keys
local ROLLING = 0.4 -- m/s, above which the opposite key brakes

---@type { vehicle: byway.Vehicle? }
local memory = view.memory("crashes.player")
-- By key: whether it is down, and when it was last pressed. A tap between two steps still counts for one.
---@type table<string, boolean>, table<string, number>
local held, pressed = {}, {}
---@type string?
local last_sent

---@param action string
---@return boolean
local function wants(action)
  for key, meaning in pairs(KEYS) do
    if meaning == action and (held[key] or pressed[key] == byway.time()) then
      return true
    end
  end
  return false
end

---A key is all or nothing, so the wheels wind on over a few steps, and less far the faster it goes.
---@param body byway.FreeBody
---@return number
local function steer(body)
  local most = math.min(body.lock, math.atan(body.wheelbase * CORNERING, body.speed ^ 2) + COUNTER_STEER)
  local change = most * ((wants("left") and 1 or 0) - (wants("right") and 1 or 0)) - body.steer
  local reach = math.max(most, math.abs(body.steer)) * (change * body.steer < 0 and UNWINDING or WINDING)
  return body.steer + maths.clamp(change, -reach, reach)
end

-- Nobody is at the wheel of one that comes from a save, or from a stretch of history that has run out.
define.pilot("player", {
  drive = function(vehicle, body)
    if body.idle > ABANDONED then
      physics.take(vehicle, "homing")
    end
  end,
})

---The vehicle that the player is driving.
---@return byway.Vehicle?
function player.vehicle()
  local known, body = pcall(physics.body, memory.vehicle)
  return known and body and body.pilot == "player" and memory.vehicle or nil
end

local function work_controls()
  local vehicle = player.vehicle()
  local body = vehicle and physics.body(vehicle)
  if not vehicle or not body then
    return
  end
  local way = (wants("go") and 1 or 0) - (wants("stop") and 1 or 0)
  local braking = way * body.speed < -ROLLING
  local throttle, brake, angle, handbrake = braking and 0 or way, braking and 1 or 0, steer(body), wants("handbrake")
  local summary = ("%d %d %.4f %s"):format(throttle, brake, angle, handbrake)
  if summary ~= last_sent or body.idle > ABANDONED / 4 then
    physics.control(vehicle, { throttle = throttle, brake = brake, steer = angle, handbrake = handbrake })
    last_sent = summary
  end
end

-- A rewind replays what the player did, and the keys must not overrule that.
byway.on("rewind", function()
  memory.vehicle = nil
end)

---Its own driver steers it back onto the nearest lane, and goes on with the trip.
function player.hand_back()
  local vehicle = player.vehicle()
  if vehicle then
    physics.take(vehicle, "homing")
  end
  if memory.vehicle then
    view.follow(nil)
  end
  memory.vehicle, held, pressed, last_sent = nil, {}, {}, nil
end

---Puts the player at the wheel, from a tool, a panel or a command.
---@param vehicle byway.Vehicle
function player.take(vehicle)
  player.hand_back()
  tools.choose("drive")
  physics.take(vehicle, "player")
  memory.vehicle = vehicle
  view.follow(vehicle)
  view.set_paused(false)
  view.set_speed(1)
  camera.zoom(math.max(1, DRIVING_ZOOM / view.status().pixels_per_metre))
end

local function take_nearest()
  local width, height = view.size()
  local x, y = view.to_world(width / 2, height / 2)
  local vehicle = physics.nearest(x, y, math.max(width, height) / view.status().pixels_per_metre)
  if vehicle then
    player.take(vehicle)
  else
    ui.notify("There is no vehicle in view", { warning = true })
  end
end

---@param pointer byway.Pointer
---@return byway.Vehicle?
local function vehicle_under(pointer)
  return physics.nearest(pointer.x, pointer.y, PICKING_PIXELS * pointer.metres_per_pixel)
end

define.tool("drive", {
  name = "Drive",
  about = "Take over any vehicle",
  icon = "wheel",
  shortcut = "t",
  order = 60,

  hint = function()
    if player.vehicle() then
      return "Arrows or W A S D drive. Space is the handbrake. Enter hands it back"
    end
    return "Click a vehicle to drive it, or press Enter for the one in the middle."
  end,

  click = function(pointer)
    local vehicle = vehicle_under(pointer)
    if vehicle and vehicle ~= player.vehicle() then
      player.take(vehicle)
    end
  end,

  key = function(name)
    if name == "return" then
      (player.vehicle() and player.hand_back or take_nearest)()
    end
    return name == "return"
  end,

  cancel = function()
    local was_driving = player.vehicle() ~= nil
    player.hand_back()
    return was_driving
  end,

  update = work_controls,
  stop = player.hand_back,

  draw = function(pointer)
    local vehicle = pointer and vehicle_under(pointer)
    if vehicle and vehicle ~= player.vehicle() then
      ui.callout("Drive this " .. units.words(vehicle.kind), vehicle.x, vehicle.y)
    end
  end,

  options = function()
    local vehicle = player.vehicle()
    if not vehicle then
      if ui.button("Take the nearest") then
        take_nearest()
      end
      return
    end
    ui.value("Speed", units.speed(math.abs(vehicle.speed)))
    if ui.button("Hand back") then
      player.hand_back()
    end
  end,
})

-- Ahead of the tools and the keys, which would pan and pause.
define.widget("steering_keys", {
  order = -15,
  input = function(input)
    if input.kind == "key_up" then
      held[input.text] = nil
    elseif input.kind == "key_down" and KEYS[input.text] and not input.control and player.vehicle() then
      held[input.text], pressed[input.text] = true, byway.time()
      view.follow(memory.vehicle)
      return true
    end
  end,
})

return player
