-- What is stored about the people. A world that has none stores nothing.

---@class people.Place
---@field building integer
---@field x number of its door
---@field y number

---@alias people.Purpose "home"|"work"|"shop"
---@alias people.Mode "walk"|"cycle"|"drive"|"bus"

---@class people.Outing
---@field at number seconds after midnight at which they set out
---@field to people.Purpose

---@class people.Trip
---@field to people.Purpose
---@field mode people.Mode
---@field left number on the clock
---@field arrived number?
---@field times table<people.Mode, number> the seconds that each way would have taken

---@class people.Person
---@field number integer
---@field home people.Place
---@field work people.Place
---@field shop people.Place?
---@field day people.Outing[] in order, and ending at home
---@field next integer which of those comes next
---@field date integer whole days since the first, of that one
---@field taste table<people.Mode, number> how long a second of each seems
---@field has_bicycle boolean
---@field car byway.Vehicle?
---@field walker integer their id in the trace
---@field purpose people.Purpose where they are, or are going
---@field x number where they last set out from, stopped or changed
---@field y number
---@field stage string "indoors", or a part of a trip
---@field goal people.Place? of the present trip
---@field brought people.Mode? the car or the bicycle that they left home with
---@field ruled_out table<people.Mode, boolean>? for the rest of the present trip
---@field option people.Option? that they are following
---@field bicycle byway.Vehicle? while they ride it
---@field ticket integer?
---@field timer integer?
---@field diary people.Trip[] since they last left home

---@class people.State
---@field list people.Person[]
---@field wanted integer
---@field is_stale boolean? the buildings may have changed
---@field start number the hour at which the clock started when their timers were set
---@field aboard table<integer, integer> by a vehicle's id, the number of the person who has it
---@field known table<integer, boolean> the buildings that they have had the chance to move to
---@field trips table<people.Mode, integer> that have begun
---@field by_hour integer[] the same, by the hour of the day from midnight
---@field counts table<string, integer>

local state = {}

---@return people.State?
function state.find()
  return byway.storage.people
end

---@return people.State
function state.get()
  return byway.storage.people
end

---@param name string
function state.count(name)
  local counts = state.get().counts
  counts[name] = counts[name] + 1
end

---Has the event raised for a person later, in place of whatever they were waiting for.
---@param person people.Person
---@param seconds number? none, to wait for nothing
---@param event string?
function state.set_timer(person, seconds, event)
  if person.timer then
    byway.cancel(person.timer)
  end
  person.timer = seconds and event and byway.after(math.max(seconds, 0), event, { person = person.number }) or nil
end

return state
