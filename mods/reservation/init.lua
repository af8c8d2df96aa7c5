-- A junction with no lights, after Dresner and Stone. Each driver asks for the time that it needs to cross, and may go
-- if nobody whose way meets its own has booked any of that time. This replaces all signals. To see it at work:
--   byway crossroads --mod reservation
local margin = byway.setting("margin", { default = 0.3, min = 0, max = 3, about = "Seconds between two bookings." })

local PATIENCE = 12 -- seconds of refusal, after which nobody may book ahead of a driver

---@class reservation.Booking
---@field turn byway.Turn
---@field from number
---@field to number
---@field asked number when its driver first did
---@field seen number when its driver last did
---@field granted boolean

---@param vehicle byway.Vehicle
---@param distance number
---@return number
local function seconds_to_drive(vehicle, distance)
  local speed, accel = vehicle.speed, vehicle.driver.accel or 1.5
  return (math.sqrt(speed ^ 2 + 2 * accel * distance) - speed) / accel
end

---@param wish reservation.Booking
---@param other reservation.Booking
---@return boolean
local function clashes(wish, other)
  if other.turn.entry == wish.turn.entry or not other.turn:meets(wish.turn) then
    return false
  elseif other.granted then
    return wish.from < other.to + margin and other.from < wish.to + margin
  end
  return other.asked < wish.asked and wish.seen - other.asked > PATIENCE and wish.seen - other.seen < 1
end

byway.define.junction("reservation:junction", {
  gathers = 32,
  precedence = 10,

  prepare = function(junction)
    junction.state.bookings = {} -- by vehicle
  end,

  admit = function(junction, vehicle, turn)
    ---@type table<byway.Vehicle, reservation.Booking>
    local bookings, now = junction.state.bookings, byway.time()
    local wish = {
      turn = turn,
      from = now + seconds_to_drive(vehicle, vehicle.to_line),
      to = now + seconds_to_drive(vehicle, vehicle.to_line + turn.length),
      asked = bookings[vehicle] and bookings[vehicle].asked or now,
      seen = now,
      granted = true,
    }
    for holder, other in pairs(bookings) do
      if holder == vehicle or other.to + margin < now then
        bookings[holder] = nil
      elseif clashes(wish, other) then
        wish.granted = false
      end
    end
    bookings[vehicle] = wish
    return wish.granted
  end,
})

byway.define.junction("signals", { extends = "reservation:junction" })
