-- Tickets: who waits where, who rides what, and the events that tell their owners.
local state = require("transit.state")

local passengers = {}

byway.define.event("passenger_boarded", { about = "With `ticket`, `tag`, `line`, `stop`, `vehicle`, `x` and `y`." })
byway.define.event("passenger_alighted", { about = "With `ticket`, `tag`, `line`, `stop`, `x` and `y`." })
byway.define.event("passenger_stranded", {
  about = "With `ticket`, `tag`, `line`, `x`, `y`, and `why`: its `line`, `stop` or `vehicle` has gone.",
})

-- A timer needs a handler.
for _, name in ipairs({ "passenger_boarded", "passenger_alighted", "passenger_stranded" }) do
  byway.on(name, function() end)
end

---Events wait for the end of the step, so that a handler may do anything to lines and tickets.
---@param name string
---@param number integer
---@param event table
local function announce(name, number, event)
  local ticket = state.get().tickets[number]
  event.ticket, event.tag, event.line = number, ticket.tag, ticket.line
  byway.after(0, name, event)
end

---@param board integer
---@param alight integer
---@param tag any
---@return integer
function passengers.add(board, alight, tag)
  local number, stop = state.number("ticket"), state.get().stops[board]
  state.get().tickets[number] = { line = stop.line, board = board, alight = alight, tag = tag, since = byway.time() }
  table.insert(stop.queue, number)
  return number
end

---Takes those whom the test picks off a list of tickets, and leaves them at a place.
---@param list integer[]
---@param place {x: number?, y: number?}
---@param why "line"|"stop"|"vehicle"
---@param picks? fun(ticket: transit.Ticket): boolean all, by default
function passengers.strand(list, place, why, picks)
  local tickets = state.get().tickets
  local stranded = state.take(list, function(number)
    return not picks or picks(tickets[number])
  end)
  for _, number in ipairs(stranded) do
    announce("passenger_stranded", number, { why = why, x = place.x, y = place.y })
    tickets[number] = nil
  end
end

---@param run transit.Run
---@param stop integer
---@return boolean
local function is_ahead(run, stop)
  for index = run.next + 1, #run.stops do
    if run.stops[index] == stop then
      return state.get().stops[stop] ~= nil
    end
  end
  return false
end

---Lets off those for the run's present stop, and those whose own it will no longer reach.
---@param run transit.Run
---@return integer count
function passengers.alight(run)
  local all, id = state.get(), run.stops[run.next]
  local stop, aboard = all.stops[id], #run.riders
  local arrived = state.take(run.riders, function(number)
    return stop and all.tickets[number].alight == id
  end)
  for _, number in ipairs(arrived) do
    announce("passenger_alighted", number, { stop = id, x = stop.x, y = stop.y })
    all.tickets[number] = nil
    all.lines[run.line].carried = all.lines[run.line].carried + 1
  end
  passengers.strand(run.riders, stop or run, "stop", function(ticket)
    return not is_ahead(run, ticket.alight)
  end)
  return aboard - #run.riders
end

---Takes on those who wait at its present stop, in their order, while there is room.
---@param run transit.Run
---@param capacity integer
---@return integer count
function passengers.board(run, capacity)
  local all, id = state.get(), run.stops[run.next]
  local stop = all.stops[id]
  local boarded = state.take(stop and stop.queue or {}, function(number)
    local ticket = all.tickets[number]
    if #run.riders < capacity and is_ahead(run, ticket.alight) then
      ticket.run = run
      table.insert(run.riders, number)
      announce("passenger_boarded", number, { stop = id, vehicle = run.vehicle, x = stop.x, y = stop.y })
      return true
    end
  end)
  return #boarded
end

return passengers
