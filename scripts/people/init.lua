-- Commuters: people with a home, a workplace and a day. See docs/people.md.
local census = require("people.census")
local clock = require("clock")
local state = require("people.state")
local transit = require("transit")

local people = { MOST = 50000 }

local BODY_RADIUS = 0.3 -- m

---Has so many people live here from now on, as far as there are buildings near a pavement.
---@param count integer
function people.populate(count)
  if type(count) ~= "number" or not (count >= 0 and count <= people.MOST) then
    error(("a population must be a number from 0 to %d"):format(people.MOST), 2)
  end
  if not state.find() then
    local by_hour = {}
    for hour = 1, 24 do
      by_hour[hour] = 0
    end
    byway.storage.people = {
      list = {},
      start = clock.START,
      aboard = {},
      known = {},
      trips = { walk = 0, cycle = 0, drive = 0, bus = 0 },
      by_hour = by_hour,
      counts = { trips_begun = 0, trips_ended = 0, moved = 0, stayed_home = 0, cross_country = 0 },
    }
  end
  state.get().wanted = math.floor(count)
  census.take()
end

---Populates the world when it starts, and whenever a reload or a setting changes the count.
---@param asker string
---@param count integer
local function keep(asker, count)
  local function apply()
    local storage, key = byway.storage, "population_of_" .. asker
    if count ~= (storage[key] or 0) then
      storage[key] = count
      people.populate(count)
    end
  end
  byway.on("start", apply)
  byway.every(1, apply)
end

---For a world's script, each time that it loads. These people are the world's own demand, which `--vehicles` replaces.
---@param count integer
function people.keep(count)
  keep("world", count)
  byway.on("demand_cleared", function()
    byway.storage.population_of_world = count
    if state.find() then
      people.populate(byway.storage.population_of_setting or 0)
    end
  end)
end

---@return integer
function people.count()
  return state.find() and #state.get().list or 0
end

---For reading only.
---@param number integer from 1 to the count
---@return people.Person?
function people.get(number)
  return state.find() and state.get().list[number]
end

---Whoever owns a car, or rides a bicycle.
---@param vehicle byway.Vehicle
---@return people.Person?
function people.with_vehicle(vehicle)
  return state.find() and people.get(state.get().aboard[vehicle.id])
end

---The nearest who is on foot within a reach of a point.
---@param x number
---@param y number
---@param reach number
---@return people.Person?
function people.walking_near(x, y, reach)
  local id = state.find() and byway.walking.near(x, y, reach + BODY_RADIUS)[1]
  local tag = id and assert(byway.walking.get(id)).tag
  return type(tag) == "table" and people.get(tag.person) or nil
end

---@param person people.Person
---@return number x, number y
function people.locate(person)
  local place = person.stage == "walking" and byway.walking.get(person.walker)
    or person.stage == "driving" and person.car
    or person.bicycle
    or person.ticket and transit.passenger(person.ticket)
  if place and place.x then
    return place.x, place.y
  end
  return person.x, person.y
end

---@class people.Totals
---@field residents integer
---@field own_cars integer
---@field at_home integer
---@field away integer indoors, at work or in a shop
---@field travelling integer
---@field trips_begun integer
---@field trips_ended integer
---@field moved integer changes of home or of workplace
---@field stayed_home integer days on which somebody had no way to work
---@field cross_country integer trips that were ended unseen, for want of any way
---@field trips table<people.Mode, integer>
---@field by_hour integer[]

---@return people.Totals? totals none in a world that has never had people
function people.totals()
  local all = state.find()
  if not all then
    return nil
  end
  local totals = { residents = #all.list, own_cars = 0, at_home = 0, away = 0, travelling = 0, trips = {} }
  totals.by_hour = { table.unpack(all.by_hour) }
  for name, count in pairs(all.counts) do
    totals[name] = count
  end
  for mode, count in pairs(all.trips) do
    totals.trips[mode] = count
  end
  for _, person in ipairs(all.list) do
    local where = person.stage ~= "indoors" and "travelling" or person.purpose == "home" and "at_home" or "away"
    totals[where], totals.own_cars = totals[where] + 1, totals.own_cars + (person.car and 1 or 0)
  end
  return totals
end

keep(
  "setting",
  byway.setting("population", {
    default = 0,
    min = 0,
    max = people.MOST,
    step = 100,
    about = "Commuters, on any map that has buildings.",
  })
)

byway.every(1, census.tend)

byway.on("edit", function()
  if state.find() then
    state.get().is_stale = true
  end
end)

---@param summary table
byway.on("summary", function(summary)
  ---@type table?
  local totals = people.totals()
  if totals then
    for mode, count in pairs(totals.trips) do
      totals[mode .. "_trips"] = count
    end
    totals.trips, totals.by_hour = nil, nil
    summary.people = totals
  end
end)

return people
