-- Detectors: a line across one direction of a road, which counts all that crosses it.
local demand = require("ui.traffic.demand")
local export = require("ui.understand.export")
local theme = require("ui.theme")
local ui = require("ui.kit")
local units = require("ui.units")

local sketch, stats, watch = byway.sketch, byway.stats, byway.watch

local REACH = 12 -- pixels
local BIN, BINS = 60, 10
local PLAIN, CHOSEN = "#ffd23f", theme.SELECTED

local memory = byway.view.memory("ui.detectors")

---@param detector byway.Detector
---@return string
local function name_of(detector)
  return detector.name ~= "" and detector.name or "Detector " .. detector.number
end

---@param line number[][]
---@param colour string
local function draw_line(line, colour)
  sketch.line(line, { colour = theme.INK, width = 6 })
  sketch.line(line, { colour = colour, width = 3.5 })
end

---@param pointer byway.Pointer
---@return byway.Detector?
local function detector_under(pointer)
  for _, detector in ipairs(stats.detectors()) do
    local from, to = table.unpack(detector.line or {})
    local reach = from
      and REACH * pointer.metres_per_pixel / 2 + math.abs(to[1] - from[1]) / 2 + math.abs(to[2] - from[2]) / 2
    if from and ((from[1] + to[1]) / 2 - pointer.x) ^ 2 + ((from[2] + to[2]) / 2 - pointer.y) ^ 2 < reach ^ 2 then
      return detector
    end
  end
end

---@param pointer byway.Pointer
local function click(pointer)
  local lane, distance = watch.lane_at(pointer.x, pointer.y, REACH * pointer.metres_per_pixel)
  local detector = detector_under(pointer)
  if lane and not detector then
    local direction, before_end = lane.forward and "forward" or "backward", math.max(lane.length - distance, 0)
    detector = demand.try(stats.detector, { road = lane.road, direction = direction, before_end = before_end })
  end
  memory.chosen = detector and detector.number or memory.chosen
end

---@param pointer byway.Pointer?
local function draw(pointer)
  for _, detector in ipairs(stats.detectors()) do
    local line = detector.line
    if line then
      draw_line(line, detector.number == memory.chosen and CHOSEN or PLAIN)
      ui.callout(tostring(detector.count), (line[1][1] + line[2][1]) / 2, math.max(line[1][2], line[2][2]))
    end
  end
  if pointer and not detector_under(pointer) then
    local lane, distance = watch.lane_at(pointer.x, pointer.y, REACH * pointer.metres_per_pixel)
    if lane then
      local x, y, heading = lane:point(distance or 0)
      local across, along = math.cos(heading) * lane.width / 2, math.sin(heading) * lane.width / 2
      draw_line({ { x - along, y + across }, { x + along, y - across } }, theme.WHITE)
    end
  end
end

---@param detector byway.Detector
---@return string[], any[][]
local function tabulate(detector)
  local rows = {}
  for index, passage in ipairs(detector.passages) do
    rows[index] = { passage.time, passage.speed * units.KILOMETRES_PER_HOUR, passage.kind }
  end
  return { "time_s", "speed_kmh", "kind" }, rows
end

---@param detector byway.Detector
local function show(detector)
  local now, points = byway.time(), {}
  local first = math.max(math.floor(now / BIN) - BINS + 1, 0)
  for bin = first, first + BINS - 1 do
    points[#points + 1] = { (bin + 0.5) * BIN, (detector:between(bin * BIN, (bin + 1) * BIN)) }
  end
  local count, speed = detector:between(now - BIN, now + 1)
  ui.value("In the last minute", units.count(count, "vehicle"))
  ui.value("Their mean speed", speed and units.speed(speed) or "–")
  ui.chart({
    title = "In each minute",
    x = { clock = true, min = first * BIN, max = (first + BINS) * BIN },
    y = { unit = "vehicles", least_max = 3 },
    series = { { points = points, kind = "bars" } },
  })
  ui.row(function()
    export.button(name_of(detector), function()
      return tabulate(detector)
    end, "Export as CSV")
    if ui.button("Remove", { icon = "trash" }) then
      detector:remove()
    end
  end)
end

local function options()
  local items, chosen = {}, nil
  for index, detector in ipairs(stats.detectors()) do
    items[index] = { value = detector.number, label = name_of(detector), note = tostring(detector.count) }
    chosen = (not chosen or detector.number == memory.chosen) and detector or chosen
  end
  if not chosen then
    return ui.text("There are none yet.", { faint = true })
  end
  memory.chosen = ui.list("Detectors", items, chosen.number, { rows = 5 })
  ui.separator()
  show(chosen)
end

byway.define.tool("detector", {
  name = "Detectors",
  about = "Count the vehicles that pass a point, and measure their speed.",
  icon = "detector",
  shortcut = "shift+t",
  order = 54,
  hint = "Click a lane to count what passes there.",
  click = click,
  draw = draw,
  options = options,
})
