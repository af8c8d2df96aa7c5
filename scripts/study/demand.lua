-- Traffic from turning counts or from an origin-destination table, each a list in Lua or a CSV file.
local counts = require("study.counts")
local csv = require("study.csv")
local site = require("study.site")

local demand = {}

---@class study.DemandOptions
---@field even boolean? evenly spaced, and not Poisson
---@field scale number? a factor on every count, for growth
---@field begins string? the clock time at which the run begins; by default that of the first count

---@alias study.Endpoint byway.Node|byway.Road|byway.Place

local HOUR, DAY = 3600, 86400
local GOLDEN = (math.sqrt(5) - 1) / 2

---@param time number|string|nil
---@return integer?
local function clock(time)
  if type(time) ~= "string" then
    return nil
  end
  return csv.clock(time) or error(("'%s' is not a time such as 08:15"):format(time), 0)
end

-- The start that follows the longest lull, so that a survey may run past midnight.
---@param list study.Count[]
---@return integer
local function first_start(list)
  local starts = {}
  for _, count in ipairs(list) do
    starts[#starts + 1] = type(count.start) == "string" and csv.clock(tostring(count.start)) or nil
  end
  table.sort(starts)
  local first, longest = starts[1] or 0, DAY + (starts[1] or 0) - (starts[#starts] or 0)
  for index = 2, #starts do
    if starts[index] - starts[index - 1] > longest then
      first, longest = starts[index], starts[index] - starts[index - 1]
    end
  end
  return first
end

-- In seconds of the run. A slice that is under way when the run begins starts before 0.
---@param count study.Count
---@param origin integer
---@return number start, number stop
local function time_slice(count, origin)
  local start, stop = clock(count.start), clock(count.stop)
  if start and stop then
    local length, ends = (stop - start) % DAY, (stop - origin - 1) % DAY + 1
    return ends - (length == 0 and stop ~= start and DAY or length), ends
  elseif (start or stop) and count.start and count.stop then
    error("one time is by the clock and the other in seconds", 0)
  end
  return start and (start - origin) % DAY or tonumber(count.start) or 0,
    stop and (stop - origin) % DAY or tonumber(count.stop) or math.huge
end

---@param count study.Count
---@param seconds number
---@return number
local function hourly_rate(count, seconds)
  local amount = count.count or count.per_hour
  if not (count.from and count.to) then
    error("a count needs both 'from' and 'to'", 0)
  elseif type(amount) ~= "number" or amount < 0 or count.count and count.per_hour then
    error("either 'count' or 'per_hour' must be given, as a number of 0 or more", 0)
  elseif seconds <= 0 then
    error("'stop' must come after 'start'", 0)
  elseif count.count and seconds == math.huge then
    error("a count needs 'start' and 'stop'; for a steady flow, give 'per_hour'", 0)
  end
  return count.per_hour or amount * HOUR / seconds
end

---@alias study.Locate fun(count: study.Count): study.Endpoint, study.Endpoint, byway.Place[]?

---@param count study.Count
---@param number integer
---@param locate study.Locate
---@param origin integer
---@param options study.DemandOptions
local function add_flow(count, number, locate, origin, options)
  local start, stop = time_slice(count, origin)
  local per_hour = hourly_rate(count, stop - start) * (options.scale or 1)
  if per_hour == 0 then
    return
  end
  local from, to, via = locate(count)
  -- Even flows are staggered, or the first of each would all come at once.
  local stagger = options.even and (number * GOLDEN % 1) * HOUR / per_hour or 0
  byway.traffic.flow({
    from = from,
    to = to,
    via = via,
    kind = count.kind,
    mix = count.mix,
    per_hour = per_hour,
    start = math.max(start, 0) + stagger,
    stop = stop,
    even = options.even,
    name = ("%s to %s%s"):format(count.from, count.to, count.kind and (" (%s)"):format(count.kind) or ""),
  })
end

-- An error is put down to the line of the file, or the row of the list, that causes it.
---@param source string|study.Count[]
---@param locate study.Locate
---@param options study.DemandOptions
local function add_flows(source, locate, options)
  local list = type(source) == "string" and counts.parse(byway.read(source), source) or source
  ---@cast list study.Count[]
  local origin = clock(options.begins) or first_start(list)
  for number, count in ipairs(list) do
    local added, problem = pcall(add_flow, count, number, locate, origin, options)
    if not added then
      local cause = tostring(problem):gsub("^.-%.lua:%d+: ", "")
      error(("%s: %s"):format(count.source or ("count " .. number), cause), count.source and 0 or 3)
    end
  end
end

---@param node byway.Node
---@param entry byway.Arm
---@param exit byway.Arm
---@return boolean
local function has_turn(node, entry, exit)
  for _, turn in ipairs(assert(node.junction).turns) do
    if turn.from == entry and turn.to == exit then
      return true
    end
  end
  return false
end

---@param node byway.Node
---@param count study.Count
---@return { from: study.Endpoint, to: study.Endpoint, via: byway.Place[] }
local function find_movement(node, count)
  local entry = site.entry(node, count.from)
  local exit = site.exit(node, count.to, entry)
  if not has_turn(node, entry, exit) then
    error(("the map allows no turn from '%s' to '%s'"):format(count.from, count.to), 0)
  end
  -- Left to themselves, some would take a short cut past the junction.
  local via = { site.middle(entry, true), site.middle(exit, false) }
  return { from = site.place(entry, true), to = site.place(exit, false), via = via }
end

---Feeds a junction, once it has its rule. `from` and `to` name its arms as `site.entry` and `site.exit` take them.
---@param node byway.Node
---@param source string|study.Count[] a CSV file's path, or the counts
---@param options study.DemandOptions?
function demand.turns(node, source, options)
  -- A survey names each movement once for every interval and kind.
  local movements = {}
  add_flows(source, function(count)
    local key = ("%s\n%s"):format(count.from, count.to)
    movements[key] = movements[key] or find_movement(node, count)
    return movements[key].from, movements[key].to, movements[key].via
  end, options or {})
end

---Feeds a network. `from` and `to` are names among `places`, or else the OpenStreetMap ids of nodes.
---@param places table<string, study.Endpoint>
---@param source string|study.Count[] a CSV file's path, or the counts
---@param options study.DemandOptions?
function demand.trips(places, source, options)
  local names = {}
  for name in pairs(places) do
    table.insert(names, name)
  end
  table.sort(names)
  local function find(wanted)
    for _, name in ipairs(names) do
      if name == wanted or not places[wanted] and tostring(name):lower() == tostring(wanted):lower() then
        return places[name]
      end
    end
    local id = math.tointeger(tonumber(wanted))
    return id and site.node(id)
      or error(("'%s' is none of the places: %s"):format(wanted, table.concat(names, ", ")), 0)
  end
  -- A matrix names each place many times, and finding one takes a search.
  local found = {}
  local function place(wanted)
    found[wanted] = found[wanted] or find(wanted)
    return found[wanted]
  end
  add_flows(source, function(count)
    return place(count.from), place(count.to)
  end, options or {})
end

return demand
