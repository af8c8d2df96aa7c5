-- The card of a junction: its delay and its queue, and what the last edit did to them.
local before_after = require("ui.before_after")
local export = require("ui.understand.export")
local runs = require("ui.understand.runs")
local selection = require("ui.understand.selection")
local theme = require("ui.theme")
local ui = require("ui.kit")
local units = require("ui.units")

local sketch, watch = byway.sketch, byway.watch

local junction_view = {}

local SMOOTHING = 6 -- rows, which make a minute
local CHART_SECONDS = 600
local CHARTS = { { "delay", "Delay, by the minute", "s" }, { "queue", "Queue, by the minute", "vehicles" } }

---@type table the `rows` of a `junction` as they were in an `interval`, and the points of its `delay` and `queue`
local known = { rows = {}, delay = {}, queue = {} }

---@param junction byway.Junction
---@return table<string, any>
local function read(junction)
  local interval = math.floor((byway.time() - 1) / 10)
  if known.junction == junction and known.interval == interval then
    return known
  end
  known = { junction = junction, interval = interval, rows = watch.junction(junction), delay = {}, queue = {} }
  for index, row in ipairs(known.rows) do
    local sums = before_after.sum(known.rows, row.stop - 10 * SMOOTHING, row.stop)
    known.delay[index], known.queue[index] = { row.stop, sums.delay }, { row.stop, sums.queue }
  end
  return known
end

---@param junction byway.Junction
---@param measure string
---@return string
local function run_name(junction, measure)
  return ("%s at %.0f %.0f"):format(measure, junction.x / 20, junction.y / 20)
end

---A name in lower case, such as "west", only tells an arm from the others.
---@param junction byway.Junction
---@return string
function junction_view.title(junction)
  local names, seen = {}, {}
  for _, arm in ipairs(junction.arms) do
    local name = arm.road.name
    if name and name:find("^%L") and not seen[name] then
      names[#names + 1], seen[name] = name, true
    end
  end
  return names[1] and table.concat(names, " and ", 1, math.min(#names, 2)) or "Junction"
end

---@param junction byway.Junction
---@return number
local function radius_of(junction)
  local radius, x, y = 6, junction.x, junction.y
  for _, arm in ipairs(junction.arms) do
    local lane = arm.entries[1]
    if lane then
      local end_x, end_y = lane:point(lane.length)
      radius = math.max(radius, math.sqrt((end_x - x) ^ 2 + (end_y - y) ^ 2) + 1)
    end
  end
  return radius
end

---@param junction byway.Junction
function junction_view.highlight(junction)
  sketch.circle(junction.x, junction.y, radius_of(junction), { colour = theme.POINTED_AT, width = 1.5 })
end

---@param junction byway.Junction
function junction_view.mark(junction)
  sketch.circle(junction.x, junction.y, radius_of(junction), { colour = theme.SELECTED .. "22" })
  sketch.circle(junction.x, junction.y, radius_of(junction), { colour = theme.SELECTED, width = 2.5 })
end

---@return string[], any[][]
local function tabulate()
  local rows = {}
  for index, row in ipairs(known.rows) do
    rows[index] = { row.start, row.stop, row.vehicles, row.total_delay, row.queue, known.delay[index][2] }
  end
  return { "start_s", "stop_s", "vehicles", "total_delay_s", "mean_queue", "delay_over_last_minute_s" }, rows
end

---@param comparison ui.Comparison
local function show_comparison(comparison)
  local before, after = comparison.before, comparison.after
  ui.value("Delay before your edit", before and units.duration(before) or "not measured")
  local colour = before and after and (after <= before and theme.GOOD or theme.ALARM) or nil
  ui.value("Delay since", after and units.duration(after) or "measuring…", colour)
end

---@param junction byway.Junction
function junction_view.fill(junction)
  local figures, now, comparison = read(junction), byway.time(), before_after.of(junction)
  local lately = before_after.sum(figures.rows, now - 300, now)
  ui.value("Rule", units.label(junction.kind))
  ui.value("Vehicles an hour", lately.per_hour and ("%.0f"):format(lately.per_hour) or "measuring…")
  if comparison then
    show_comparison(comparison)
  else
    ui.value("Delay for each", lately.delay and units.duration(lately.delay) or "measuring…")
  end
  local first = figures.rows[1] and math.max(figures.rows[1].start, now - CHART_SECONDS) or now
  for _, chart in ipairs(CHARTS) do
    local name = run_name(junction, chart[1])
    runs.keep(name, function()
      return selection.thing() == junction and read(junction)[chart[1]] or {}
    end)
    ui.chart({
      title = chart[2],
      x = { clock = true, min = first, max = math.max(now, first + 180) },
      y = { unit = chart[3], least_max = 3 },
      marks = { comparison and comparison.time },
      series = runs.series(name, figures[chart[1]]),
      legend = chart[1] == "queue",
    })
  end
  export.button("junction", tabulate, "Export as CSV")
end

return junction_view
