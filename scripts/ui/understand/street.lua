-- The card of a street: a time-space diagram and a flow-density plot of one direction.
local corridor = require("ui.understand.corridor")
local export = require("ui.understand.export")
local theme = require("ui.theme")
local ui = require("ui.kit")
local units = require("ui.units")

local draw, sketch, watch = byway.draw, byway.sketch, byway.watch

local street_view = {}

local GRADES = {
  { name = "Flowing", colour = "#4f9fd6" },
  { name = "Slow", colour = "#e9b52e" },
  { name = "Crawling", colour = theme.RAMP[4] },
  { name = "Standing", colour = theme.RAMP[5] },
}

local memory = byway.view.memory("ui.street")

byway.on("rewind", function()
  memory.lane = nil
end)

---The record goes on through an edit elsewhere.
---@param lane byway.Lane
---@return ui.Corridor
local function corridor_of(lane)
  local old = memory.lane == lane and memory.corridor and memory.corridor.time <= byway.time() and memory.corridor
  if not old or memory.revision ~= watch.map_revision() then
    local own = corridor.through(lane)
    if old and math.abs(old.length - own.length) < 1 then
      own.runs, own.open, own.states = old.runs, old.open, old.states
    end
    memory.lane, memory.revision, memory.corridor = lane, watch.map_revision(), own
  end
  return memory.corridor
end

---@param lane byway.Lane
function street_view.sample(lane)
  corridor.sample(corridor_of(lane))
end

---@param lane byway.Lane
---@return string
function street_view.title(lane)
  local _, _, heading = lane:point(lane.length / 2)
  local quarter = math.floor(heading / (math.pi / 2) + 0.5) % 4
  local name = lane.road.name and lane.road.name:gsub("^%l", string.upper) or "Street"
  return ("%s, %sbound"):format(name, ({ "east", "north", "west", "south" })[quarter + 1])
end

---@param lane byway.Lane
function street_view.highlight(lane)
  sketch.path(lane, { colour = "#ffffff38", metres = lane.width, width = 3, beneath = true })
end

---@param lane byway.Lane
function street_view.mark(lane)
  local own = corridor_of(lane)
  for _, stretch in ipairs(own.stretches) do
    sketch.path(stretch.track, { colour = theme.SELECTED .. "80", metres = lane.width, width = 4, beneath = true })
  end
  local x, y = own.stretches[1].track:point(0)
  ui.callout("0 m", x, y, { colour = theme.ACCENT })
end

---@param own ui.Corridor
---@param plot ui.Plot
local function draw_trajectories(own, plot)
  local x, y = plot.to_screen(0, 0)
  local right, up = plot.to_screen(1, 1)
  for _, distance in ipairs(own.junctions) do
    draw.box(plot.x, y + distance * (up - y), plot.width, 1, { colour = theme.DISABLED_INK })
  end
  local styles = {}
  for index, grade in ipairs(GRADES) do
    styles[index] = { colour = grade.colour, width = 1.1 }
  end
  for _, run in ipairs(own.runs) do
    draw.polyline(run.points, styles[run.grade], x, y, right - x, up - y)
  end
end

---@param own ui.Corridor
---@return string[], any[][]
local function tabulate_trajectories(own)
  local rows = {}
  for _, run in ipairs(own.runs) do
    local first = #run.points - 2 * #run.speeds
    for index, speed in ipairs(run.speeds) do
      local time, distance = run.points[first + 2 * index - 1], run.points[first + 2 * index]
      rows[#rows + 1] = { time, run.id, distance, speed * units.KILOMETRES_PER_HOUR }
    end
  end
  table.sort(rows, function(one, other)
    return one[1] < other[1] or one[1] == other[1] and one[2] < other[2]
  end)
  return { "time_s", "vehicle", "distance_m", "speed_kmh" }, rows
end

---@param own ui.Corridor
local function show_exports(own)
  export.button("trajectories", function()
    return tabulate_trajectories(own)
  end, "Trajectories")
  export.button("flow-density", function()
    return { "vehicles_per_km", "vehicles_per_hour", "time_s", "section_start_m" }, own.states
  end, "Flow and density")
end

---@param lane byway.Lane
function street_view.fill(lane)
  local own, figures, legend = corridor_of(lane), watch.street(lane), {}
  local first = math.max(own.time - corridor.SECONDS, own.runs[1] and own.runs[1].points[1] or own.time)
  for index, grade in ipairs(GRADES) do
    legend[index] = { name = grade.name, colour = grade.colour, points = {} }
  end
  ui.value("Vehicles an hour", ("%.0f"):format(figures.per_hour))
  ui.value("Delay for each", figures.delay and units.duration(math.max(figures.delay or 0, 0)) or "–")
  ui.chart({
    title = "Time and space",
    height = 200,
    x = { clock = true, min = first, max = first + corridor.SECONDS },
    y = { unit = "m", min = 0, max = own.length },
    series = legend,
    draw = function(plot)
      draw_trajectories(own, plot)
    end,
  })
  ui.chart({
    title = "Flow and density, in a lane",
    height = 170,
    x = { unit = "per km", min = 0, least_max = 60 },
    y = { unit = "per hour", least_max = 1000 },
    series = { { points = own.states, kind = "dots", colour = theme.SERIES[1] .. "99" } },
  })
  ui.row(show_exports, own)
end

return street_view
