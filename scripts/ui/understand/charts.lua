-- Live charts of the whole map, kept from the moment that the window opens.
local export = require("ui.understand.export")
local runs = require("ui.understand.runs")
local ui = require("ui.kit")
local units = require("ui.units")

local define, view = byway.define, byway.view

local MOST_ROWS, MOST_POINTS = 7200, 150
local SPANS = { { value = 180, label = "3 min" }, { value = 900, label = "15 min" }, { value = 7200, label = "2 h" } }
local COLUMNS = { "time_s", "vehicles", "mean_speed_kmh", "standing", "waiting_to_enter", "arrived" }
local CHARTS = {
  { column = 3, title = "Mean speed", unit = "km/h", least_max = 10 },
  { column = 4, title = "Standing", unit = "vehicles", least_max = 3 },
  { column = 2, title = "On the road", unit = "vehicles", least_max = 3 },
}

local memory = view.memory("ui.charts")
---@type number[][] one for each second
memory.rows = memory.rows or {}
---@type {key: string?, [integer]: number[][]}
local plotted = {}

local function sample()
  local rows, now, traffic, totals = memory.rows, byway.time(), byway.watch.traffic(), byway.traffic.totals()
  while rows[1] and rows[#rows][1] >= now do
    rows[#rows] = nil
  end
  local speed = traffic.speed and traffic.speed * units.KILOMETRES_PER_HOUR or (0 / 0)
  rows[#rows + 1] = { now, traffic.vehicles, speed, traffic.standing, totals.waiting, totals.arrived }
  if #rows > MOST_ROWS + 100 then
    memory.rows = table.move(rows, #rows - MOST_ROWS + 1, #rows, 1, {})
  end
end

---Means over bins that are fixed in time, so that the line does not shimmer as it grows.
---@param column integer
---@param from number
---@param bin number
---@return number[][]
local function points_of(column, from, bin)
  local points, rows, time, sum, count = {}, memory.rows, 0, 0, 0
  for index = math.max(#rows - math.ceil(byway.time() - from) - 1, 1), #rows do
    local row, following = rows[index], rows[index + 1]
    time, sum, count = time + row[1], sum + row[column], count + 1
    if not following or math.floor(following[1] / bin) ~= math.floor(row[1] / bin) then
      points[#points + 1] = { time / count, sum / count }
      time, sum, count = 0, 0, 0
    end
  end
  return points
end

for _, chart in ipairs(CHARTS) do
  runs.keep(chart.title, function()
    return points_of(chart.column, 0, math.max(2, math.ceil(byway.time() / (3 * MOST_POINTS))))
  end)
end

local function show_header()
  memory.span = ui.choice("", memory.span or SPANS[1].value, SPANS)
  export.button("traffic", function()
    return COLUMNS, memory.rows
  end, "CSV")
end

local function build()
  ui.row(show_header)
  local rows, span = memory.rows, memory.span
  local now = rows[1] and rows[#rows][1] or 0
  local from = math.max(now - span, rows[1] and rows[1][1] or 0)
  if plotted.key ~= now .. " " .. span then
    plotted = { key = now .. " " .. span }
  end
  for index, chart in ipairs(CHARTS) do
    plotted[index] = plotted[index] or points_of(chart.column, from, math.ceil(span / MOST_POINTS))
    ui.chart({
      title = chart.title,
      height = 120,
      x = { clock = true, min = from, max = from + span },
      y = { unit = chart.unit, least_max = chart.least_max },
      series = runs.series(chart.title, plotted[index]),
      legend = index == #CHARTS,
    })
  end
  ui.text("Click a junction for its delay and queue, or a street for its time-space diagram.", { faint = true })
end

define.widget("charts", { sample = sample })

define.panel("charts", {
  title = "Charts",
  about = "How the whole map has been doing.",
  icon = "chart",
  shortcut = "c",
  order = 20,
  build = build,
})
