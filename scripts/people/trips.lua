-- A trip from door to door. Each stage ends in an event, so nothing is done for a person between those.
local choice = require("people.choice")
local clock = require("clock")
local days = require("people.days")
local maths = require("maths")
local state = require("people.state")
local transit = require("transit")

local parking, walking = byway.parking, byway.walking

local trips = {}

local SHORTEST_STAY = 300 -- s, for one who arrives late
local KERB_PATIENCE = 120 -- s for which a cyclist waits for a gap to start in
local STOP_PATIENCE = 1800 -- s at a bus stop
local CAR_REACH = 4 -- m; a car that is further off has been moved
local CROSS_COUNTRY_SPEED = 0.9 -- m/s, as the crow flies

byway.define.event("person_left", { about = "With `person`, a number; `to`, a purpose; and `mode`." })
byway.define.event("person_arrived", { about = "With `person`, `to`, `mode` and `seconds`." })

---@param person people.Person
---@param least number? seconds that they stay, however late it is
function trips.stay_in(person, least)
  person.stage, person.goal, person.option, person.ruled_out = "indoors", nil, nil, nil
  state.set_timer(person, math.max(days.until_next(person), least or 0), "people:due")
end

---@type table<people.Mode, fun(person: people.Person)> what they do at the end of each option's first walk
local AFTER_WALK = {}

---@type fun(person: people.Person, ruled_out: people.Mode?)
local carry_on

---@param person people.Person
---@param option people.Option?
local function follow(person, option)
  local from, tag = { person.x, person.y }, { person = person.number }
  person.option, person.stage = option, "walking"
  if
    option and walking.start({ id = person.walker, from = from, to = { option.first.x, option.first.y }, tag = tag })
  then
    return
  elseif option and option.mode ~= "walk" then
    return AFTER_WALK[option.mode](person)
  end
  -- No pavement leads there at all, so they find a way of their own, unseen.
  person.stage = "cross_country"
  state.count("cross_country")
  state.set_timer(person, maths.distance(person, person.goal) / CROSS_COUNTRY_SPEED, "people:got_through")
end

---Plans the rest of the trip from where they stand.
function carry_on(person, ruled_out)
  state.set_timer(person)
  if ruled_out then
    person.ruled_out[ruled_out] = true
  end
  person.goal = person[person.purpose] or person.work
  follow(person, (choice.best(person, false)))
end

---@param person people.Person
function AFTER_WALK.walk(person)
  if person.goal.building ~= (person[person.purpose] or person.work).building then
    return carry_on(person)
  end
  local trip = person.diary[#person.diary]
  trip.arrived = clock.seconds()
  person.x, person.y = person.goal.x, person.goal.y
  person.brought = person.purpose ~= "home" and person.brought or nil
  state.count("trips_ended")
  trips.stay_in(person, SHORTEST_STAY)
  local seconds = trip.arrived - trip.left
  byway.emit("person_arrived", { person = person.number, to = trip.to, mode = trip.mode, seconds = seconds })
end

---@param person people.Person
function AFTER_WALK.cycle(person)
  local option = person.option --[[@as people.Option]]
  local is_open = option.from.road.exists and option.to.road.exists
  if not (is_open and byway.routing.find(option.from, option.to, "bicycle")) then
    return carry_on(person, "cycle")
  end
  person.bicycle = byway.traffic.spawn({ kind = "bicycle", from = option.from, to = option.to, speed = 0 })
  person.stage = "cycling"
  state.get().aboard[person.bicycle.id] = person.number
  state.set_timer(person, KERB_PATIENCE, "people:impatient")
end

---@param person people.Person
function AFTER_WALK.drive(person)
  local x, y
  if person.car then
    x, y = parking.door(person.car)
  end
  local is_here = x and y and maths.distance(person.option.first, { x = x, y = y }) <= CAR_REACH
  if is_here and parking.send(person.car, person.goal.x, person.goal.y) then
    person.stage = "driving"
  elseif x and y and not is_here and walking.joined({ person.x, person.y }, { x, y }) then
    person.option.first = { x = x, y = y }
    follow(person, person.option)
  else
    person.brought = nil
    carry_on(person, "drive")
  end
end

---@param person people.Person
function AFTER_WALK.bus(person)
  person.ticket = transit.wait(person.option.board, person.option.alight, { person = person.number })
  if not person.ticket then
    return carry_on(person, "bus")
  end
  person.stage = "by_bus"
  state.set_timer(person, STOP_PATIENCE, "people:impatient")
end

---Leaves the building that they are in. One who is at home, and can find no way to work, stays there for the day.
---@param person people.Person
---@param purpose people.Purpose
---@param is_under_way boolean? they have walked to their car, bicycle or stop already
function trips.begin(person, purpose, is_under_way)
  local is_from_home = person.purpose == "home" and purpose ~= "home"
  local is_errand = not is_from_home and purpose ~= "home"
  person.goal, person.purpose = person[purpose] or person.work, purpose
  person.ruled_out = { cycle = is_errand, drive = is_errand }
  local option, times = choice.best(person, is_from_home)
  if is_from_home and not option then
    person.purpose, person.next, person.date = "home", 1, person.date + 1
    state.count("stayed_home")
    return trips.stay_in(person)
  end
  local all, mode, hour = state.get(), option and option.mode or "walk", math.floor(clock.hour()) + 1
  if is_from_home then
    person.diary, person.brought = {}, (mode == "drive" or mode == "cycle") and mode or nil
  end
  table.insert(person.diary, { to = purpose, mode = mode, left = clock.seconds(), times = times })
  all.trips[mode], all.by_hour[hour] = all.trips[mode] + 1, all.by_hour[hour] + 1
  state.count("trips_begun")
  state.set_timer(person)
  if option and is_under_way and mode ~= "walk" then
    person.option, person.x, person.y = option, option.first.x, option.first.y
    AFTER_WALK[mode](person)
  else
    follow(person, option)
  end
  byway.emit("person_left", { person = person.number, to = purpose, mode = mode })
end

---Handles an event that may be about one of the people.
---@param name string
---@param number_of fun(event: any, all: people.State): integer?
---@param handler fun(person: people.Person, event: any)
local function on(name, number_of, handler)
  byway.on(name, function(event)
    local all = state.find()
    local person = all and all.list[number_of(event, all)]
    if person then
      handler(person, event)
    end
  end)
end

---@param event table
---@return integer?
local function by_timer(event)
  return event.person
end

---@param event table
---@return integer?
local function by_tag(event)
  return type(event.tag) == "table" and event.tag.person or nil
end

---@param event table
---@param all people.State
---@return integer?
local function by_vehicle(event, all)
  return all.aboard[event.vehicle.id]
end

on("people:due", by_timer, function(person, event)
  trips.begin(person, days.advance(person).to, event.is_under_way)
end)

on("people:got_through", by_timer, AFTER_WALK.walk)

on("people:impatient", by_timer, function(person)
  if person.bicycle and person.bicycle.state == "waiting" then
    state.get().aboard[person.bicycle.id] = nil
    person.bicycle:remove()
    person.bicycle = nil
    carry_on(person, "cycle")
  elseif person.ticket and transit.leave(person.ticket) then
    person.ticket = nil
    carry_on(person, "bus")
  end
end)

on("walker_arrived", by_tag, function(person, event)
  if event.id ~= person.walker then
    return
  end
  person.x, person.y = event.x, event.y
  if event.stranded then
    carry_on(person)
  else
    AFTER_WALK[person.option.mode](person)
  end
end)

on("parked", by_vehicle, function(person, event)
  if person.stage == "driving" then
    local x, y = parking.door(person.car)
    person.x, person.y = x or event.spot.x, y or event.spot.y
    carry_on(person, "drive")
  end
end)

-- A bicycle's ride has ended, or a car has been lost.
on("vehicle_finished", by_vehicle, function(person, event)
  local is_bicycle = event.vehicle == person.bicycle
  state.get().aboard[event.vehicle.id] = nil
  person[is_bicycle and "bicycle" or "car"] = nil
  if is_bicycle or person.stage == "driving" then
    local x, y = walking.nearest({ event.x or person.x, event.y or person.y })
    person.x, person.y = x or event.x or person.x, y or event.y or person.y
    carry_on(person, is_bicycle and "cycle" or "drive")
  end
end)

---@param person people.Person
---@param event table
local function get_off(person, event)
  if event.ticket == person.ticket then
    person.ticket, person.x, person.y = nil, event.x, event.y
    carry_on(person, "bus")
  end
end

on("passenger_boarded", by_tag, function(person, event)
  if event.ticket == person.ticket then
    state.set_timer(person)
  end
end)

on("passenger_alighted", by_tag, get_off)
on("passenger_stranded", by_tag, get_off)

return trips
