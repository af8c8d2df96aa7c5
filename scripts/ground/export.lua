-- A world as layers for a GIS. Each function writes one GeoJSON file, and gives its path and the count of features.
local air = require("air")
local units = require("ui.units")

local export = {}

---@class ground.RoadFigures
---@field per_hour number
---@field delay? number
---@field vehicles? integer
---@field travel_time? number
---@field queue_95? number

---@alias ground.Figures table<integer, table<boolean, ground.RoadFigures>> by a road's id, and whether forward

---@param rows byway.Row[] of one direction of a road
---@param seconds number for which there has been counting
---@return ground.RoadFigures
local function sum_up(rows, seconds)
  local vehicles, delay, delayed, travel_time, queue = 0, 0, 0, 0, 0
  for _, row in ipairs(rows) do
    vehicles, delay = vehicles + row.vehicles, delay + row.total_delay
    delayed = delayed + (row.delay > 0 and row.total_delay / row.delay or row.vehicles)
    travel_time, queue = travel_time + (row.travel_time or 0) * row.vehicles, math.max(queue, row.queue_95)
  end
  return {
    vehicles = vehicles,
    per_hour = seconds > 0 and 3600 * vehicles / seconds or 0,
    delay = delayed > 0 and delay / delayed or nil,
    travel_time = vehicles > 0 and travel_time / vehicles or nil,
    queue_95 = queue,
  }
end

---What `byway.stats` has counted; nil if it is not counting.
---@return ground.Figures?
local function counted_figures()
  local is_counting, rows = pcall(byway.stats.roads)
  if not is_counting then
    return nil
  end
  local figures, start, stop = {}, math.huge, -math.huge
  for _, row in ipairs(rows) do
    if row.road and row.road.exists then
      figures[row.road.id] = figures[row.road.id] or { [true] = {}, [false] = {} }
      table.insert(figures[row.road.id][row.forward], row)
    end
    start, stop = math.min(start, row.start), math.max(stop, row.stop)
  end
  for _, ways in pairs(figures) do
    ways[true], ways[false] = sum_up(ways[true], stop - start), sum_up(ways[false], stop - start)
  end
  return figures
end

---@param value number
---@return number
local function rounded(value)
  return math.floor(100 * value + 0.5) / 100
end

---@param road byway.Road
---@param figures_of fun(lane: byway.Lane): ground.RoadFigures?
---@return table<string, number|string|boolean>
local function properties_of(road, figures_of)
  local properties = {
    road = road.id,
    osm_id = road.osm_id,
    name = road.name,
    length = rounded(road.length),
    width = rounded(road.width),
    level = road.level,
    speed_limit = rounded(units.KILOMETRES_PER_HOUR * road.speed),
  }
  for _, lane in ipairs(road.lanes) do
    local way = lane.forward and "forward_" or "backward_"
    properties[way .. "lanes"] = (properties[way .. "lanes"] or 0) + 1
    for name, value in pairs(properties[way .. "lanes"] == 1 and figures_of(lane) or {}) do
      properties[way .. name] = rounded(value)
    end
  end
  return properties
end

---The centre lines, with what `byway.stats` has counted on each.
---@param name string
---@param recent? boolean from the interface: if nothing is being counted, give what the window has lately seen
---@return string path, integer count
function export.roads(name, recent)
  local counted = counted_figures()
  local function figures_of(lane)
    if counted then
      return counted[lane.road.id] and counted[lane.road.id][lane.forward] or sum_up({}, 0)
    end
    return recent and byway.watch.street(lane) or nil
  end
  local features = {}
  for index, road in ipairs(byway.map.roads()) do
    features[index] = { line = road, properties = properties_of(road, figures_of) }
  end
  return byway.geo.write(name, features), #features
end

---Bands of a gas's concentration, as it is now. Air that is below the lowest is left out.
---@param name string
---@param gas "nox"|"pm"|"co2"
---@param breaks? number[] in the gas's unit; by default those of its overlay
---@return string path, integer count
function export.pollution(name, gas, breaks)
  if not air.exists() then
    error("there is no air to export; turn on the setting 'air'", 2)
  end
  local values, grid = air.field(gas)
  local properties = { gas = gas, unit = air.gas(gas).unit }
  local options = { breaks = breaks or air.gas(gas).bands, skip_lowest = true, properties = properties }
  return byway.geo.write_grid(name, values, grid, options)
end

return export
