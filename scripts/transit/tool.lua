-- The tool that makes lines, and shows and changes those that there are.
local demand = require("ui.traffic.demand")
local history = require("transit.history")
local modes = require("transit.modes")
local state = require("transit.state")
local theme = require("ui.theme")
local transit = require("transit")
local ui = require("ui.kit")
local units = require("ui.units")

local sketch, view = byway.sketch, byway.view

local REACH, LEAST_REACH = 14, 4 -- pixels, and metres
local SAME_STOP = 8 -- metres
local MINUTE = 60
local HEADWAY_SLIDER = { step = 0.5, unit = "min" }
local ICON = "M7 4h10a2 2 0 0 1 2 2v11H5V6a2 2 0 0 1 2-2zM5 11h14M8 17v3M16 17v3M8 14h.1M16 14h.1"

local memory = view.memory("transit.tool")
memory.kind, memory.minutes = memory.kind or "bus", memory.minutes or 3

---@type {road: byway.Road, at: number, x: number, y: number}[]
local stops = {}

---@return ui.Item[] kinds those that have room for passengers
local function kinds()
  local items = {}
  for _, id in ipairs(view.list("vehicle")) do
    if (byway.definition("vehicle", id).params or {}).capacity then
      items[#items + 1] = { value = id, label = units.label(id) }
    end
  end
  return items
end

---@param pointer byway.Pointer
---@return table? stop
local function stop_under(pointer)
  local reach = math.max(REACH * pointer.metres_per_pixel, LEAST_REACH)
  local road, at = modes.of(memory.kind).locate(memory.kind, pointer.x, pointer.y, reach)
  if road and at then
    local x, y = road:point(at)
    return { road = road, at = at, x = x, y = y }
  end
end

---@param one table?
---@param other table?
---@return boolean
local function are_same(one, other)
  return one ~= nil and other ~= nil and (one.x - other.x) ^ 2 + (one.y - other.y) ^ 2 < SAME_STOP ^ 2
end

---@param loop boolean
local function finish(loop)
  local places = {}
  for index, stop in ipairs(stops) do
    places[index] = { x = stop.x, y = stop.y, road = stop.road.exists and stop.road or nil, at = stop.at }
  end
  local options = { kind = memory.kind, every = memory.minutes * MINUTE, stops = places, loop = loop }
  local line = demand.try(history.make, options)
  if line then
    memory.chosen, stops = line, {}
    ui.notify(("%s is running."):format(transit.describe(line).name))
  end
end

---@param pointer byway.Pointer
local function click(pointer)
  local stop = stop_under(pointer)
  if not stop then
    ui.notify(("A %s cannot go there."):format(units.words(memory.kind)), { warning = true })
  elseif are_same(stop, stops[#stops]) or are_same(stop, stops[1]) then
    if #stops > 1 then
      finish(are_same(stop, stops[1]))
    end
  else
    table.insert(stops, stop)
  end
end

---@param x number
---@param y number
---@param colour string
local function mark(x, y, colour)
  sketch.dot(x, y, 6, { colour = colour })
  sketch.dot(x, y, 3, { colour = theme.WHITE })
end

---@param line transit.Line
local function draw_line(line)
  local is_chosen = line.id == memory.chosen and not stops[1]
  for _, service in ipairs(line.services) do
    modes.of(line.kind).sketch(line.kind, service.route, { colour = line.colour, width = is_chosen and 4 or 2 })
    for _, id in ipairs(service.stops) do
      local stop = state.get().stops[id]
      mark(stop.x, stop.y, line.colour)
      if is_chosen and stop.queue[1] then
        ui.callout(#stop.queue .. " waiting", stop.x, stop.y)
      end
    end
  end
end

---@param pointer byway.Pointer?
local function draw(pointer)
  for _, line in pairs(state.get().lines) do
    draw_line(line)
  end
  local points, hovered = {}, pointer and stop_under(pointer)
  for index = 1, #stops + (hovered and 1 or 0) do
    local stop = stops[index] or hovered
    points[index] = { stop.x, stop.y }
  end
  if points[2] then
    sketch.line(points, { colour = theme.ACCENT, width = 3, dash = 8 })
  end
  for _, point in ipairs(points) do
    mark(point[1], point[2], theme.ACCENT)
  end
end

---@param id integer
local function show_line(id)
  local line = transit.describe(id)
  if line.problem then
    ui.warning(("It does not run: %s."):format(line.problem))
  end
  ui.value("Vehicles out", tostring(#line.vehicles))
  ui.value("Waiting, riding", ("%d, %d"):format(line.waiting, line.riding))
  ui.value("Carried so far", tostring(line.carried))
  local minutes = ui.slider_on_release("Leaves every", line.every / MINUTE, 0.5, 30, HEADWAY_SLIDER)
  if minutes then
    history.retime(id, minutes * MINUTE)
  end
  if ui.button("Remove the line", { icon = "trash" }) then
    history.remove(id)
  end
end

local function list_lines()
  local items, chosen = {}, nil
  for index, id in ipairs(transit.lines()) do
    local line = state.get().lines[id]
    items[index] = { value = id, label = line.name, note = line.problem and "stopped" or units.words(line.kind) }
    chosen = (not chosen or id == memory.chosen) and id or chosen
  end
  if chosen then
    ui.separator()
    memory.chosen = ui.list("Lines", items, chosen, { rows = 4 })
    show_line(memory.chosen)
  end
end

local function options()
  local kind = ui.dropdown("Kind", memory.kind, kinds())
  if kind ~= memory.kind then
    memory.kind, stops = kind, {}
  end
  memory.minutes = ui.slider("A new line leaves every", memory.minutes, 0.5, 30, HEADWAY_SLIDER)
  if not stops[1] then
    list_lines()
  elseif ui.button("Finish the line", { icon = "check", primary = true, enabled = #stops > 1 }) then
    finish(false)
  end
end

---Escape and a right click take back the last stop.
---@return boolean
local function cancel()
  return table.remove(stops) ~= nil
end

byway.define.tool("transit", {
  name = "Bus, tram, train and boat lines",
  about = "Make a line by clicking its stops, and set how often it runs.",
  icon = ICON,
  shortcut = "shift+l",
  order = 53,
  hint = function()
    if stops[2] then
      return "Click another stop; the last one again to run there and back; or the first to run in a ring."
    end
    return stops[1] and "Click the next stop." or "Click where the line begins."
  end,
  start = function()
    memory.kind = pcall(byway.definition, "vehicle", memory.kind) and memory.kind or "bus"
  end,
  stop = function()
    stops = {}
  end,
  click = click,
  cancel = cancel,
  draw = draw,
  options = options,
})
