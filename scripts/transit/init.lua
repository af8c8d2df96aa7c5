-- Public transport: lines with stops and a frequency, and the passengers who use them. See docs/transit.md.
local journeys = require("transit.journeys")
local lines = require("transit.lines")
local modes = require("transit.modes")
local passengers = require("transit.passengers")
local runs = require("transit.runs")
local state = require("transit.state")

local transit = { journey = journeys.best }

local LOOK_EVERY = 0.5 -- seconds
local USUAL_HEADWAY, LEAST_HEADWAY = 300, 10 -- seconds
local STOP_REACH = 60 -- metres from a point to the road that it stands for
local COLOURS = { "#d55e00", "#0072b2", "#009e73", "#cc79a7", "#e69f00", "#56b4e9" }

---@class transit.LineOptions
---@field stops ({road: byway.Road, at: number?}|{x: number, y: number})[] two or more
---@field every number? seconds between departures
---@field start number? the time of the first
---@field kind string? a vehicle's id; `bus` by default
---@field name string?
---@field colour string?
---@field loop boolean? it goes on from the last stop to the first, and not back
---@field one_way boolean? nothing comes back

local rehearsed = 0 -- lines that the scripts have asked for again in this reload

---@param every any
local function check_headway(every)
  if type(every) ~= "number" or not (every >= LEAST_HEADWAY and every < math.huge) then
    error(("'every' must be a number of seconds, %d or more"):format(LEAST_HEADWAY), 3)
  end
end

---@param options table
local function check_details(options)
  local name, colour, start = options.name, options.colour, options.start
  if name ~= nil and type(name) ~= "string" then
    error("'name' must be text", 3)
  elseif
    colour ~= nil and not (type(colour) == "string" and (#colour == 7 or #colour == 9) and colour:find("^#%x+$"))
  then
    error("'colour' must be like '#d55e00'", 3)
  elseif start ~= nil and not (type(start) == "number" and math.abs(start) < math.huge) then
    error("'start' must be a time in seconds", 3)
  end
end

---@param kind string
---@param given table
---@return transit.Point?
local function point_of(kind, given)
  local mode, road, at = modes.of(kind), given.road, given.at
  if not road and tonumber(given.x) and tonumber(given.y) then
    road, at = mode.locate(kind, given.x, given.y, STOP_REACH)
  end
  if road and mode.serves(road, kind) then
    at = at or 0.5
    local x, y = road:point(at)
    return { road = road, at = at, x = x, y = y, stops = {} }
  end
end

---@param id integer
---@return transit.Line
local function line_numbered(id)
  return state.get().lines[id] or error(("there is no line %s"):format(id), 3)
end

---Makes a line, which starts to run at once.
---@param options transit.LineOptions
---@return integer line
function transit.line(options)
  if byway.reloading() then
    rehearsed = rehearsed + 1
    return rehearsed
  end
  local kind, every, points = options.kind or "bus", options.every or USUAL_HEADWAY, {}
  local most = modes.of(kind).most_stops - (options.loop and 1 or 0)
  check_headway(every)
  check_details(options)
  if type(options.stops) ~= "table" or #options.stops < 2 or #options.stops > most then
    error(("'stops' must list from 2 to %d places"):format(most), 2)
  end
  for index, given in ipairs(options.stops) do
    points[index] = point_of(kind, given) or error(("stop %d is on no way that a %s can use"):format(index, kind), 2)
  end
  local id = state.number("line")
  ---@type transit.Line
  local line = {
    id = id,
    name = options.name or ("Line %d"):format(id),
    colour = options.colour or COLOURS[(id - 1) % #COLOURS + 1],
    kind = kind,
    every = every,
    start = options.start or byway.time(),
    loop = options.loop or false,
    one_way = options.one_way or false,
    points = points,
    services = {},
    carried = 0,
  }
  lines.plan(line)
  if line.problem then
    error(line.problem, 2)
  end
  state.get().lines[id] = line
  return id
end

---Its vehicles go, and its passengers are stranded where they are.
---@param line integer
function transit.remove(line)
  if not byway.reloading() then
    lines.remove(line_numbered(line))
  end
end

---@param line integer
---@param change {every: number?, name: string?, colour: string?}
function transit.change(line, change)
  if byway.reloading() then
    return
  end
  local own = line_numbered(line)
  local every = change.every or own.every
  check_headway(every)
  check_details(change)
  for _, service in ipairs(own.services) do
    service.due = math.max(service.due + every - own.every, own.start)
  end
  own.every, own.name, own.colour = every, change.name or own.name, change.colour or own.colour
end

---@return integer[]
function transit.lines()
  local ids = {}
  for id in pairs(state.get().lines) do
    ids[#ids + 1] = id
  end
  return ids
end

---@class transit.Description
---@field name string
---@field kind string
---@field colour string
---@field every number
---@field stops integer[] out, and then back
---@field problem string? why it does not run
---@field vehicles any[] those that are out
---@field waiting integer
---@field riding integer
---@field carried integer so far

---@param line integer
---@return transit.Description
function transit.describe(line)
  local own = line_numbered(line)
  local about = { name = own.name, kind = own.kind, colour = own.colour, every = own.every, problem = own.problem }
  about.stops, about.vehicles, about.waiting, about.riding, about.carried = {}, {}, 0, 0, own.carried
  for _, service in ipairs(own.services) do
    for index = 1, #service.stops - (own.loop and 1 or 0) do
      table.insert(about.stops, service.stops[index])
      about.waiting = about.waiting + #state.get().stops[service.stops[index]].queue
    end
  end
  for _, run in ipairs(state.get().runs) do
    if run.line == line and run.x then
      table.insert(about.vehicles, run.vehicle)
      about.riding = about.riding + #run.riders
    end
  end
  return about
end

---@param stop integer
---@return {x: number, y: number, level: integer, road: byway.Road, at: number, line: integer, waiting: integer}?
function transit.stop(stop)
  local own = state.get().stops[stop]
  return own
    and { x = own.x, y = own.y, level = own.level, road = own.road, at = own.at, line = own.line, waiting = #own.queue }
end

---@param line transit.Line
---@param board integer
---@param alight integer
---@return boolean
local function leads(line, board, alight)
  for _, service in ipairs(line.services) do
    local boarded = false
    for _, id in ipairs(service.stops) do
      if boarded and id == alight then
        return true
      end
      boarded = boarded or id == board
    end
  end
  return false
end

---A passenger waits at a stop for a later one. Each ticket ends in `passenger_alighted` or `passenger_stranded`.
---@param board integer
---@param alight integer
---@param tag? any plain data, which comes back in the events
---@return integer? ticket none unless a line now leads from the one to the other
function transit.wait(board, alight, tag)
  local stop = state.get().stops[board]
  if stop and not byway.reloading() and leads(state.get().lines[stop.line], board, alight) then
    return passengers.add(board, alight, tag)
  end
end

---Gives up waiting, with no event.
---@param ticket integer
---@return boolean waited
function transit.leave(ticket)
  local own = state.get().tickets[ticket]
  if not own or own.run then
    return false
  end
  state.take(state.get().stops[own.board].queue, function(number)
    return number == ticket
  end)
  state.get().tickets[ticket] = nil
  return true
end

---@param ticket integer
---@return {state: "waiting"|"riding", line: integer, x: number, y: number, vehicle: any}?
function transit.passenger(ticket)
  local own = state.get().tickets[ticket]
  if own then
    local place = own.run or state.get().stops[own.board]
    local vehicle = own.run and own.run.vehicle
    return { state = own.run and "riding" or "waiting", line = own.line, x = place.x, y = place.y, vehicle = vehicle }
  end
end

byway.every(LOOK_EVERY, runs.step)
byway.on("start", runs.step)

byway.on("edit", function()
  for _, line in pairs(state.get().lines) do
    lines.meet_map(line)
  end
end)

byway.on("demand_cleared", function()
  for _, line in pairs(state.get().lines) do
    line.ended = true
    lines.plan(line)
  end
end)

return transit
