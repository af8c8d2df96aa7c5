-- Lines: laying their stops out on the map, and doing so again when the map changes.
local modes = require("transit.modes")
local passengers = require("transit.passengers")
local state = require("transit.state")

local lines = {}

local REFIND_REACH = 10 -- metres in which a stop whose road has gone takes another

---@param line transit.Line
---@param point transit.Point
---@return boolean changed
local function refind(line, point)
  local mode, road, x, y = modes.of(line.kind), point.road, point.x, point.y
  if not (road and road.exists and mode.serves(road, line.kind)) then
    point.road, point.at = mode.locate(line.kind, x, y, REFIND_REACH)
  end
  if point.road then
    point.x, point.y = point.road:point(point.at)
  end
  return point.road ~= road or point.x ~= x or point.y ~= y
end

---@param line transit.Line
---@return transit.Point[][] orders the points that are on the map, as each service calls at them
local function orders_of(line)
  local out, back = {}, {}
  for _, point in ipairs(line.points) do
    if point.road then
      table.insert(out, point)
      table.insert(back, 1, point)
    end
  end
  if #out < 2 then
    return {}
  elseif line.loop then
    table.insert(out, out[1])
  end
  return { out, not (line.loop or line.one_way) and back or nil }
end

---@param line transit.Line
---@param direction integer
---@param points transit.Point[]
---@param plan transit.Plan
---@return transit.Service
local function open_service(line, direction, points, plan)
  local stops, former = state.get().stops, line.services[direction]
  local service = { stops = {}, times = {}, route = plan.route, due = line.start }
  if former then
    service.due, service.last = former.due, former.last
  end
  for index = #points, 1, -1 do
    local point, call = points[index], plan.calls[index]
    local id = point.stops[direction] or state.number("stop")
    local stop = stops[id] or { line = line.id, queue = {} }
    stop.x, stop.y, stop.heading, stop.missed = call.x, call.y, call.heading, nil
    stop.road, stop.at, stop.level = point.road, point.at, point.road.level
    point.stops[direction], stops[id], service.stops[index] = id, stop, id
    service.times[index] = plan.times[index] + (index - 1) * modes.boarding(line.kind).door_seconds
  end
  return service
end

---Puts these in place of the line's services, and closes the stops that none of them calls at.
---@param line transit.Line
---@param services transit.Service[]
local function replace_services(line, services)
  local stops, served = state.get().stops, {}
  for _, service in ipairs(services) do
    for _, id in ipairs(service.stops) do
      served[id] = true
    end
  end
  for _, service in ipairs(line.services) do
    modes.of(line.kind).drop(service.route)
    for _, id in ipairs(service.stops) do
      if stops[id] then
        passengers.strand(stops[id].queue, stops[id], services[1] and "stop" or "line", function(ticket)
          return not (served[id] and served[ticket.alight])
        end)
        stops[id] = served[id] and stops[id] or nil
      end
    end
  end
  line.services = services
end

---@param line transit.Line
---@param point transit.Point
---@return integer?
local function index_of(line, point)
  for index, each in ipairs(line.points) do
    if each == point then
      return index
    end
  end
end

---@param line transit.Line
---@param orders transit.Point[][]
---@return transit.Plan[] plans none unless there is one for each
---@return string? problem
local function plan_all(line, orders)
  local mode, plans = modes.of(line.kind), {}
  for direction, points in ipairs(orders) do
    local plan, failed = mode.plan(line.kind, points)
    if not plan then
      for _, made in ipairs(plans) do
        mode.drop(made.route)
      end
      local way = direction == 1 and "to" or "back to"
      return {}, ("no way that a %s can take leads %s stop %d"):format(line.kind, way, index_of(line, points[failed]))
    end
    plans[direction] = plan
  end
  return plans, not plans[1] and "it has fewer than two stops" or nil
end

---Finds its ways afresh. If there are none it has no services, and a `problem`.
---@param line transit.Line
function lines.plan(line)
  local orders, services = line.ended and {} or orders_of(line), {}
  local plans, problem = plan_all(line, orders)
  for direction, plan in ipairs(plans) do
    services[direction] = open_service(line, direction, orders[direction], plan)
  end
  line.stale = nil
  line.problem = line.ended and "all demand has been cleared" or problem
  replace_services(line, services)
end

---A line whose stops are as they were looks for its ways only when its next vehicle is due.
---@param line transit.Line
function lines.meet_map(line)
  local changed = line.problem ~= nil
  for _, point in ipairs(line.points) do
    changed = refind(line, point) or changed
  end
  line.stale = true
  if changed then
    lines.plan(line)
  end
end

---Those aboard are put off where they are.
---@param line transit.Line
function lines.remove(line)
  replace_services(line, {})
  for _, run in ipairs(state.get().runs) do
    if run.line == line.id then
      passengers.strand(run.riders, run, "line")
    end
  end
  state.get().lines[line.id] = nil
end

---Puts back one that was removed.
---@param line transit.Line
function lines.restore(line)
  state.get().lines[line.id], line.problem = line, "it has been removed"
  lines.meet_map(line)
end

return lines
