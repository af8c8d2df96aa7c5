-- The time of day. A simulated second is a second of it.
local clock = { HOUR = 3600, DAY = 86400 }

local USUAL_START = 7.75
local RUSH_HOURS = { { from = 7, to = 9, name = "morning rush" }, { from = 16.25, to = 18.25, name = "evening rush" } }

clock.START = byway.setting("hour", {
  default = USUAL_START,
  min = 0,
  max = 24,
  step = 0.25,
  about = "The time of day at which the world starts.",
})

---Seconds since the midnight before the world began.
---@return number
function clock.seconds()
  return clock.START * clock.HOUR + byway.time()
end

---@return number hour from 0 up to 24
function clock.hour()
  return clock.seconds() % clock.DAY / clock.HOUR
end

---Such as "07:45".
---@param seconds number since a midnight
---@return string
function clock.format(seconds)
  local minutes = math.floor(seconds / 60 + 1e-6)
  return ("%02d:%02d"):format(math.floor(minutes / 60) % 24, minutes % 60)
end

---The name of the rush hour that it is, if any.
---@return string?
function clock.rush()
  local hour = clock.hour()
  for _, rush in ipairs(RUSH_HOURS) do
    if hour >= rush.from and hour < rush.to then
      return rush.name
    end
  end
  return nil
end

---Whether the time of day says more about this world than the time since it began.
---@return boolean
function clock.matters()
  return clock.START ~= USUAL_START or byway.storage.people ~= nil
end

---@return string
function clock.describe()
  local rush = byway.storage.people and clock.rush()
  return ("%s:%02d%s"):format(
    clock.format(clock.seconds()),
    math.floor(clock.seconds() + 1e-6) % 60,
    rush and ", " .. rush or ""
  )
end

return clock
