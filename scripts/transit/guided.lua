-- The mode of lines on railways and canals. Each service is a passage, and each run a convoy.
local ways = byway.ways

local guided = { most_stops = 64, drop = ways.drop, dwell = ways.dwell }

local PLATFORM = 2 -- metres from a vehicle's side to those who wait for it
local GONE = { state = "gone", stops_left = 0, at_stop = false }

---@param road byway.Road
---@param kind string
---@return boolean
function guided.serves(road, kind)
  local material = byway.definition("vehicle", kind).runs_on
  for _, lane in ipairs(road.profile.lanes) do
    local surface = lane.surface or byway.definition("lane", lane.use).surface
    if byway.definition("surface", surface).material == material then
      return true
    end
  end
  return false
end

guided.locate = ways.nearest

---A platform lies beside the track, and a landing on the bank.
---@param kind string
---@param halt table
---@return transit.Call
local function call_at(kind, halt)
  local side = byway.map.driving_side() == "left" and 1 or -1
  local road = ways.nearest(kind, halt.x, halt.y)
  local bank = road and road.width / 2 - road:distance_to(halt.x, halt.y) + 0.5 or 0
  local aside = side * math.max(byway.definition("vehicle", kind).width / 2 + PLATFORM, bank)
  local x, y = halt.x - aside * math.sin(halt.heading), halt.y + aside * math.cos(halt.heading)
  return { x = x, y = y, heading = halt.heading }
end

---@param kind string
---@param points transit.Point[]
---@return transit.Plan?, integer?
function guided.plan(kind, points)
  local halts = {}
  for index, point in ipairs(points) do
    halts[index] = { point.x, point.y }
  end
  local passage, failed = ways.plan(kind, halts)
  if not passage then
    return nil, failed
  end
  local plan = { route = passage, calls = {}, times = {} }
  for index, halt in ipairs(ways.passage(passage).halts) do
    plan.calls[index] = call_at(kind, halt)
    plan.times[index] = (plan.times[index - 1] or 0) + halt.seconds
  end
  return plan
end

---@param _ string
---@param passage integer
---@return integer?
function guided.dispatch(_, passage)
  return ways.dispatch(passage)
end

---@param convoy integer
---@return table
function guided.progress(convoy)
  return ways.convoy(convoy) or GONE
end

---@param convoy integer
---@return boolean gone
function guided.withdraw(convoy)
  ways.remove(convoy)
  return true
end

---@param _ string
---@param passage integer
---@param style byway.SketchStyle
function guided.sketch(_, passage, style)
  byway.sketch.line(ways.passage(passage).line, style)
end

return guided
