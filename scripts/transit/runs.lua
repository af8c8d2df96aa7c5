-- Sending vehicles out on time, and what they do at each stop.
local lines = require("transit.lines")
local modes = require("transit.modes")
local passengers = require("transit.passengers")
local state = require("transit.state")

local runs = {}

local LEARNING = 0.3 -- the weight of each run in the usual time between two stops

---@param line transit.Line
---@param service transit.Service
local function dispatch(line, service)
  local vehicle = modes.of(line.kind).dispatch(line.kind, service.route)
  if not vehicle then
    line.stale = true
    return
  end
  local stops = table.move(service.stops, 1, #service.stops, 1, {})
  service.last = { line = line.id, kind = line.kind, vehicle = vehicle, stops = stops, next = 1, riders = {} }
  table.insert(state.get().runs, service.last)
end

---A departure is left out while the one before has yet to find a gap.
---@param line transit.Line
local function keep_timetable(line)
  local now = byway.time()
  for direction = 1, #line.services do
    if line.stale and line.services[direction].due <= now then
      lines.plan(line)
    end
    local service = line.services[direction]
    if not service then
      return
    elseif service.due <= now then
      service.due = service.due + line.every * (1 + math.floor((now - service.due) / line.every))
      if not (service.last and not service.last.x) then
        dispatch(line, service)
      end
    end
  end
end

---@param run transit.Run
local function learn_time(run)
  for _, service in ipairs(run.left and state.get().lines[run.line].services or {}) do
    local times = service.times
    if service.stops[run.next] == run.stops[run.next] and service.stops[run.next - 1] == run.stops[run.next - 1] then
      local change = LEARNING * (byway.time() - run.left - (times[run.next] - times[run.next - 1]))
      for index = run.next, #times do
        times[index] = times[index] + change
      end
    end
  end
end

---The doors take their time, and then each passenger does, shared among the doors. Latecomers add theirs.
---@param run transit.Run
local function serve_stop(run)
  local boarding, seconds = modes.boarding(run.kind), 0
  if not run.leaves then
    local stop = state.get().stops[run.stops[run.next]] or {}
    stop.missed = nil
    run.leaves = byway.time()
    seconds = boarding.door_seconds + passengers.alight(run) * boarding.alight_seconds / boarding.doors
  end
  seconds = seconds + passengers.board(run, boarding.capacity) * boarding.board_seconds / boarding.doors
  if seconds > 0 then
    run.leaves = math.max(run.leaves, byway.time()) + seconds
    modes.of(run.kind).dwell(run.vehicle, run.leaves - byway.time())
  end
end

---Nobody is left to wait at a stop that vehicles cannot call at, until one has done so again.
---@param run transit.Run
local function leave_stop(run)
  local stop = state.get().stops[run.stops[run.next]]
  if run.leaves then
    learn_time(run)
  elseif stop then
    stop.missed = true
    passengers.strand(stop.queue, stop, "stop")
  end
  run.left = run.leaves and byway.time()
  run.next, run.leaves = run.next + 1, nil
end

---@param run transit.Run
---@return boolean ended
local function follow(run)
  local mode = modes.of(run.kind)
  if not state.get().lines[run.line] then
    return mode.withdraw(run.vehicle)
  end
  local progress = mode.progress(run.vehicle)
  if progress.state == "waiting" then
    return false
  elseif progress.state ~= "driving" and progress.state ~= "free" then
    run.x, run.y = run.x or 0, run.y or 0
    if progress.state == "arrived" then
      run.next = #run.stops
      passengers.alight(run)
    end
    passengers.strand(run.riders, run, "vehicle")
    return true
  end
  run.x, run.y = progress.x, progress.y
  while run.next <= #run.stops - progress.stops_left do
    leave_stop(run)
  end
  -- A stop that a script has added is none of the line's.
  if progress.at_stop and run.next == #run.stops - progress.stops_left + 1 then
    serve_stop(run)
  end
  return false
end

function runs.step()
  local all = byway.storage.transit
  if not all then
    return
  end
  for _, line in pairs(all.lines) do
    keep_timetable(line)
  end
  state.take(all.runs, follow)
end

return runs
