-- What the inspector shows of a person: where they are, their day, and why they go as they do.
local choice = require("people.choice")
local clock = require("clock")
local people = require("people")
local theme = require("ui.theme")
local ui = require("ui.kit")
local USES = require("buildings.uses")

local sketch = byway.sketch

local card = { MODES = { walk = "On foot", cycle = "By bicycle", drive = "By car", bus = "By bus" } }

local PLACES = { home = "Home", work = "Work", shop = "Shop" }
local GOING = { home = "home", work = "to work", shop = "to a shop" }
local INDOORS = { home = "At home.", work = "At work.", shop = "In a shop." }
local FIRST_WALKS = { cycle = "to their bicycle", drive = "to their car", bus = "to the bus stop" }

---@param person people.Person
---@return string
local function doing(person)
  local going, stage = GOING[person.purpose], person.stage
  if stage == "indoors" then
    return INDOORS[person.purpose]
  elseif stage == "walking" then
    return ("Walking %s."):format(FIRST_WALKS[person.option.mode] or going)
  elseif stage == "by_bus" then
    local passenger = require("transit").passenger(person.ticket)
    return passenger and passenger.state == "waiting" and "Waiting for the bus." or ("On the bus %s."):format(going)
  end
  local verbs = { driving = "Driving %s.", cycling = "Cycling %s.", cross_country = "Going %s across country." }
  return verbs[stage]:format(going)
end

---@param seconds number
---@return string
local function minutes(seconds)
  return ("%.0f min"):format(math.max(seconds / 60, 1))
end

---@param person people.Person
local function show_day(person)
  ui.heading("Their day")
  for _, trip in ipairs(person.diary) do
    local took = trip.arrived and ", " .. minutes(trip.arrived - trip.left) or ""
    ui.value(("%s  %s"):format(clock.format(trip.left), PLACES[trip.to]), card.MODES[trip.mode] .. took)
  end
  local is_over = person.next == 1 and person.stage ~= "indoors"
  for index = person.next, is_over and 0 or #person.day do
    local outing = person.day[index]
    ui.value(("%s  %s"):format(clock.format(outing.at), PLACES[outing.to]), "to come")
  end
end

---@param trip people.Trip
local function show_choice(trip)
  ui.heading("What each way would take")
  for _, mode in ipairs(choice.MODES) do
    ui.value(card.MODES[mode], trip.times[mode] and minutes(trip.times[mode]) or "–")
  end
end

---@param person people.Person
---@return string
function card.title(person)
  return "Person " .. person.number
end

---@param person people.Person
function card.fill(person)
  ui.text(doing(person), { bold = true })
  ui.value(
    "Owns",
    person.car and (person.has_bicycle and "a car, a bicycle" or "a car")
      or person.has_bicycle and "a bicycle"
      or "no vehicle"
  )
  show_day(person)
  if person.diary[1] then
    show_choice(person.diary[#person.diary])
  end
end

---@param person people.Person
function card.highlight(person)
  local x, y = people.locate(person)
  sketch.dot(x, y, 9, { colour = theme.ACCENT, width = 2 })
end

---@param person people.Person
function card.mark(person)
  for _, purpose in ipairs({ "home", "work", "shop" }) do
    local place = person[purpose]
    if place then
      sketch.dot(place.x, place.y, 5, { colour = USES[purpose].colour })
      ui.callout(PLACES[purpose], place.x, place.y)
    end
  end
  if person.goal then
    local line = { { people.locate(person) }, { person.goal.x, person.goal.y } }
    sketch.line(line, { colour = theme.ACCENT, dash = 7, arrow = true })
  end
  if person.car and person.car.x then
    sketch.vehicle(person.car, { colour = theme.ACCENT, width = 2 })
  end
  card.highlight(person)
end

return card
