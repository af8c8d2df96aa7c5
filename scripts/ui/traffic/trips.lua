-- Two tools that are given a start and a goal: one sends a single vehicle, and the other a stream.
local demand = require("ui.traffic.demand")
local maths = require("maths")
local panels = require("ui.panels")
local selection = require("ui.understand.selection")
local theme = require("ui.theme")
local ui = require("ui.kit")
local units = require("ui.units")

local define, sketch, traffic, watch = byway.define, byway.sketch, byway.traffic, byway.watch

local REACH = 14 -- pixels
local WAY = { colour = theme.SELECTED, width = 4, arrow = true }

local memory = byway.view.memory("ui.trips")
memory.kind, memory.per_hour, memory.mix = memory.kind or "car", memory.per_hour or 300, memory.mix or { car = 100 }

---@class ui.Spot
---@field lane byway.Lane
---@field distance number

---@type {x: number, y: number, reach: number}? kept as a point, so that an edit cannot leave it stale
local start
---@type {from: ui.Spot, to: ui.Spot}? as last drawn
local way

---The lane under a point, and then the nearest that runs the other way, for when the first leads nowhere.
---@param point {x: number, y: number, reach: number}
---@return ui.Spot[]
local function spots_at(point)
  local lane, distance = watch.lane_at(point.x, point.y, point.reach)
  local spots = { lane and { lane = lane, distance = distance } }
  for _, other in ipairs(lane and lane.road.lanes or {}) do
    if lane and not spots[2] and other.forward ~= lane.forward and other:shares_users(lane) then
      spots[2] = { lane = other, distance = other.length * (1 - distance / math.max(lane.length, 0.01)) }
    end
  end
  return spots
end

---@param pointer byway.Pointer
---@return {x: number, y: number, reach: number}
local function point_of(pointer)
  return { x = pointer.x, y = pointer.y, reach = REACH * pointer.metres_per_pixel }
end

---@param spot ui.Spot
---@return byway.Place
local function place_of(spot)
  local road, x, y = spot.lane.road, spot.lane:point(spot.distance)
  local _, share = road:distance_to(x, y)
  local direction = spot.lane.forward and "forward" or "backward"
  return { road = road, at = maths.clamp(share, 0, 1), direction = direction }
end

---@param spot ui.Spot
local function mark(spot)
  local x, y, heading = spot.lane:point(spot.distance)
  local length = 22 / byway.view.status().pixels_per_metre
  sketch.line({ { x, y }, { x + length * math.cos(heading), y + length * math.sin(heading) } }, WAY)
  sketch.dot(x, y, 6, { colour = WAY.colour })
  sketch.dot(x, y, 3, { colour = theme.WHITE })
end

---@param pointer byway.Pointer?
---@param kind string
local function draw_way(pointer, kind)
  local starts, goals = start and spots_at(start) or {}, pointer and spots_at(point_of(pointer)) or {}
  way = nil
  for _, from in ipairs(starts) do
    for _, to in ipairs(goals) do
      way = way
        or sketch.way(from.lane, from.distance, to.lane, to.distance, kind, WAY) and { from = from, to = to }
        or nil
    end
  end
  if way or starts[1] or goals[1] then
    mark(way and way.from or starts[1] or goals[1])
  end
  if pointer and starts[1] and goals[1] and not way then
    ui.callout(("A %s cannot get here from there"):format(units.words(kind)), pointer.x, pointer.y, { warning = true })
  end
end

---@param id string
---@param tool table
---@param kind_of fun(): string the kind whose way is shown
---@param finish fun(trip: table) is given its `from` and `to`
local function define_trip_tool(id, tool, kind_of, finish)
  local function begin(pointer)
    start = spots_at(point_of(pointer))[1] and point_of(pointer) or nil
    return start ~= nil
  end
  local function conclude()
    if way then
      finish({ from = place_of(way.from), to = place_of(way.to) })
      start, way = nil, nil
    end
  end
  function tool.click(pointer)
    return (start and conclude or begin)(pointer)
  end
  function tool.grab(pointer)
    return not start and begin(pointer)
  end
  function tool.cancel()
    local had_begun = start ~= nil
    start, way = nil, nil
    return had_begun
  end
  function tool.hint()
    return start and "Now click where it is going." or "Click a lane where it starts."
  end
  function tool.draw(pointer)
    draw_way(pointer, kind_of())
  end
  tool.drop, tool.stop = conclude, tool.cancel
  define.tool(id, tool)
end

---@param kind string
---@return string
local function if_defined(kind)
  return pcall(byway.definition, "vehicle", kind) and kind or byway.view.default("vehicle")
end

---@param mix table<string, number>
---@return string
local function commonest_kind(mix)
  local commonest, largest = "car", -1
  for kind, share in pairs(mix) do
    if share > largest then
      commonest, largest = kind, share
    end
  end
  return commonest
end

define_trip_tool("vehicle", {
  name = "Place a vehicle",
  about = "Send one vehicle of any kind from here to there.",
  icon = "car",
  shortcut = "v",
  order = 50,
  options = function()
    memory.kind = ui.list("Kind", demand.kinds(), memory.kind, { rows = 10 })
  end,
}, function()
  return if_defined(memory.kind)
end, function(trip)
  trip.kind = if_defined(memory.kind)
  local vehicle = demand.try(traffic.spawn, trip)
  if vehicle then
    selection.set("vehicle", vehicle)
    ui.notify(("The %s starts as soon as there is a gap."):format(units.words(trip.kind)))
  end
end)

define_trip_tool("flow", {
  name = "Draw a flow",
  about = "Send a steady stream of vehicles from here to there.",
  icon = "flow",
  shortcut = "l",
  order = 52,
  options = function()
    memory.per_hour = demand.rate_slider(memory.per_hour)
    demand.mix_controls(memory.mix)
  end,
}, function()
  return if_defined(commonest_kind(memory.mix))
end, function(trip)
  trip.per_hour, trip.mix = memory.per_hour, memory.mix
  local number = demand.try(traffic.flow, trip)
  if number then
    byway.view.memory("ui.flows").chosen = number
    panels.show("traffic")
  end
end)
