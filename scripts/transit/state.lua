-- All that public transport remembers. It is plain data in the storage, so it is saved and outlasts a reload.
local state = {}

---@class transit.Point where a line calls, as it was asked for
---@field x number
---@field y number
---@field road byway.Road? none while an edit has taken it away
---@field at number?
---@field stops integer[] its stop in each direction of the line

---@class transit.Service one direction of a line
---@field stops integer[] in the order of calling
---@field times number[] the usual seconds from the first stop to each
---@field route any as its mode has it
---@field due number the time of the next departure
---@field last transit.Run? that was sent, until it has started

---@class transit.Line
---@field id integer
---@field name string
---@field kind string
---@field colour string
---@field every number
---@field start number the time of its first departure
---@field loop boolean
---@field one_way boolean
---@field points transit.Point[]
---@field services transit.Service[] none while it cannot run
---@field problem string? why not
---@field stale boolean? the map has been edited since it was planned
---@field ended boolean? the world's demand has been cleared
---@field carried integer

---@class transit.Stop
---@field line integer
---@field x number
---@field y number
---@field heading number
---@field level integer
---@field road byway.Road
---@field at number
---@field queue integer[] the tickets of those who wait, oldest first
---@field missed boolean? the last vehicle did not call

---@class transit.Run one vehicle's journey along a service
---@field line integer
---@field kind string
---@field vehicle any as its mode has it
---@field stops integer[]
---@field next integer the index of the stop that it is at, or comes to next
---@field riders integer[] tickets
---@field leaves number? the time, while it is at a stop
---@field left number? the time at which it left the stop before
---@field x number?
---@field y number?

---@class transit.Ticket
---@field line integer
---@field board integer
---@field alight integer
---@field tag any
---@field since number the time at which the wait began
---@field run transit.Run? once aboard

---@class transit.State
---@field last table<string, integer> the last number given, by what it numbers
---@field lines table<integer, transit.Line>
---@field stops table<integer, transit.Stop>
---@field tickets table<integer, transit.Ticket>
---@field runs transit.Run[]

---@type transit.State
local NOTHING = { last = {}, lines = {}, stops = {}, tickets = {}, runs = {} }

---For reading: a world with no lines stores nothing.
---@return transit.State
function state.get()
  return byway.storage.transit or NOTHING
end

---A number that has not been used for that sort of thing. The state may be written to from then on.
---@param sort "line"|"stop"|"ticket"
---@return integer
function state.number(sort)
  byway.storage.transit = byway.storage.transit or { last = {}, lines = {}, stops = {}, tickets = {}, runs = {} }
  local last = byway.storage.transit.last
  last[sort] = (last[sort] or 0) + 1
  return last[sort]
end

---Takes out of a list those that the test picks, and gives them.
---@generic T
---@param list T[]
---@param picks fun(item: T): boolean?
---@return T[]
function state.take(list, picks)
  local taken, count, kept = {}, #list, 0
  for index = 1, count do
    local item = list[index]
    list[index] = nil
    if picks(item) then
      taken[#taken + 1] = item
    else
      kept = kept + 1
      list[kept] = item
    end
  end
  return taken
end

return state
