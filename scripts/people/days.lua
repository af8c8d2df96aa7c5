-- The shape of a day: when people leave for work, step out at noon, and go home. The rush hours come from this.
local clock = require("clock")

local days = {}

local HOUR, DAY = clock.HOUR, clock.DAY

-- In hours.
local USUAL_LEAVING, LEAVING_SPREAD = 8, 0.55
local EARLIEST_SHIFT, LATEST_SHIFT = 5.5, 12.5
local TIME_AWAY, AWAY_SPREAD = 9.1, 0.4
local EARLIEST_ERRAND, LATEST_ERRAND, ERRAND = 2.5, 5.5, 0.4 -- after leaving home; and how long it takes
local SHIFT_WORKERS = 0.15 -- the share who keep other hours

---Near enough to a normal distribution, and never more than three deviations out.
---@param mean number
---@param deviation number
---@return number
local function bell(mean, deviation)
  return mean + 2 * deviation * (math.random() + math.random() + math.random() - 1.5)
end

---@param low number
---@param high number
---@return number
local function between(low, high)
  return low + (high - low) * math.random()
end

---@param has_errand boolean
---@return people.Outing[]
function days.draw(has_errand)
  local is_shift = math.random() < SHIFT_WORKERS
  local leaving = is_shift and between(EARLIEST_SHIFT, LATEST_SHIFT) or bell(USUAL_LEAVING, LEAVING_SPREAD)
  local day = { { at = leaving * HOUR, to = "work" } }
  if has_errand then
    local errand = leaving + between(EARLIEST_ERRAND, LATEST_ERRAND)
    table.insert(day, { at = errand * HOUR, to = "shop" })
    table.insert(day, { at = (errand + ERRAND) * HOUR, to = "work" })
  end
  table.insert(day, { at = (leaving + bell(TIME_AWAY, AWAY_SPREAD)) * HOUR, to = "home" })
  return day
end

---@param person people.Person
---@return number seconds until they next set out; negative if that is overdue
function days.until_next(person)
  return person.date * DAY + person.day[person.next].at - clock.seconds()
end

---Gives the outing that is next, and makes the one after it next.
---@param person people.Person
---@return people.Outing
function days.advance(person)
  local outing = person.day[person.next]
  person.date = person.date + (person.next == #person.day and 1 or 0)
  person.next = person.next % #person.day + 1
  return outing
end

---Finds the place in their day that the clock has reached.
---@param person people.Person
---@param grace number seconds for which an outing that is overdue is still to be made
---@return people.Purpose where they should be
function days.catch_up(person, grace)
  local purpose = "home"
  person.date, person.next = math.floor(clock.seconds() / DAY), 1
  while days.until_next(person) < -grace do
    purpose = days.advance(person).to
  end
  return purpose
end

return days
