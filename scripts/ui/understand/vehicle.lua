-- The card of a vehicle: why it waits, its trip and its speed. On the map: its route, its sweep, and who holds it up.
local export = require("ui.understand.export")
local people = require("people")
local reasons = require("ui.understand.reasons")
local selection = require("ui.understand.selection")
local theme = require("ui.theme")
local ui = require("ui.kit")
local units = require("ui.units")

local sketch, view, watch = byway.sketch, byway.view, byway.watch

local vehicle_view = {}

local CHART_SECONDS, SWEPT_METRES = 60, 50
local SWEPT, AWAITED = "#3f6699", "#ff8a1e"
local ENDINGS = {
  waiting = "Waiting for a gap to start in.",
  parked = "It is parked.",
  arrived = "It has arrived.",
  diverted = "It could no longer reach its goal, and has left the road.",
  removed = "Nothing could free it, so it was taken off the road.",
  wrecked = "It was wrecked.",
}

local PARKING_STAGES = {
  waiting = "It is parked, and waits for a gap to pull out into.",
  leaving = "It is pulling out of its parking spot.",
  entering = "It is steering into its parking spot.",
}

---@type {vehicle: byway.Vehicle?, speeds: number[][]}
local log = { speeds = {} }
---@type table<function, {place: string?, lines: string[]}>
local sources = {}

---@param vehicle byway.Vehicle
function vehicle_view.sample(vehicle)
  local now, speeds = byway.time(), log.speeds
  if log.vehicle ~= vehicle or speeds[1] and speeds[#speeds][1] > now then
    log = { vehicle = vehicle, speeds = {} }
  end
  speeds = log.speeds
  if vehicle.x and (not speeds[1] or now - speeds[#speeds][1] >= 0.45) then
    speeds[#speeds + 1] = { now, vehicle.speed * units.KILOMETRES_PER_HOUR }
    while speeds[1][1] < now - CHART_SECONDS - 1 do
      table.remove(speeds, 1)
    end
  end
end

---@param vehicle byway.Vehicle
---@return string
function vehicle_view.title(vehicle)
  return ("%s %d"):format(units.label(vehicle.kind), vehicle.id)
end

---@param vehicle byway.Vehicle
function vehicle_view.highlight(vehicle)
  sketch.vehicle(vehicle, { colour = theme.POINTED_AT, width = 1.5 })
end

---@param from byway.Vehicle
---@param to byway.Vehicle?
local function mark_wait(from, to)
  local from_x, from_y = watch.locate(from)
  if to and from_x and watch.locate(to) then
    sketch.vehicle(to, { colour = AWAITED, width = 2 })
    sketch.line({ { from_x, from_y }, { watch.locate(to) } }, { colour = AWAITED, width = 2, arrow = true })
  end
end

---@param vehicle byway.Vehicle
function vehicle_view.mark(vehicle)
  if not watch.locate(vehicle) then
    return
  end
  sketch.sweep(vehicle, SWEPT_METRES, { colour = SWEPT, beneath = true })
  sketch.route(vehicle, { colour = theme.ROUTE, width = 3, metres = 0.45, arrow = true, beneath = true })
  mark_wait(vehicle, vehicle.waits_for)
  local head = reasons.explain(vehicle).head
  if head then
    sketch.vehicle(head, { colour = AWAITED, width = 2 })
    mark_wait(head, head.waits_for)
  end
  sketch.vehicle(vehicle, { colour = theme.SELECTED, width = 2.5 })
end

---@param code function
---@return {place: string?, lines: string[]}
local function source_of(code)
  if not sources[code] then
    local path, line, text = watch.source(code)
    local lines, indent = {}, (text or ""):match("^ *")
    for own in (text or ""):gmatch("[^\n]+") do
      lines[#lines + 1] = own:gsub("^" .. indent, "")
    end
    sources[code] = { place = path and ("%s:%d"):format(path, line), lines = lines }
  end
  return sources[code]
end

---@param place string
---@param lines string[]
local function open_source(place, lines)
  local function build()
    local box = ui.area("Source", 18 * #lines + 16)
    local style = theme.lettering(theme.INK, 12)
    byway.draw.box(box.x, box.y, box.width, box.height, { colour = theme.CONTROL, rounding = theme.ROUNDING })
    for index, line in ipairs(lines) do
      local shown = theme.shorten(line:gsub("^ +", "%0%0"), box.width - 20, style)
      byway.draw.text(shown, box.x + 10, box.y + 18 * index - 1, style)
    end
    ui.text("Change the file and save it: the traffic follows the new rule within a second.", { faint = true })
    if ui.button("Copy the file and line") then
      view.copy(place)
      ui.close_dialog()
    end
  end
  ui.dialog({ title = place, width = 780, build = build })
end

---@param vehicle byway.Vehicle
local function show_reason(vehicle)
  local stage = byway.parking.stage_of(vehicle)
  if PARKING_STAGES[stage] then
    return ui.text(PARKING_STAGES[stage], { bold = true })
  elseif stage == "searching" then
    ui.text(byway.parking.spot_of(vehicle) and "It is making for a free parking spot." or "It is looking for parking.")
  end
  if vehicle.state ~= "driving" then
    return ui.text(ENDINGS[vehicle.state] or "It is off its lane, and no rule of the road moves it.")
  end
  local explanation = reasons.explain(vehicle)
  ui.text(explanation.text, { bold = true })
  if explanation.cause then
    ui.text(explanation.cause)
  end
  if not (vehicle.lane or vehicle.turn) then
    ui.text("It is still on the road as it was before the last edit.")
  end
  local source = explanation.decider and source_of(explanation.decider)
  if not (source and source.place) then
    ui.text("No script decides this: it is how byway keeps vehicles apart.", { faint = true })
  elseif ui.button(source.place:match("[^/]*/?[^/]*$"), { icon = "file", tip = "The rule that decides this." }) then
    open_source(source.place, source.lines)
  end
end

---@param vehicle byway.Vehicle
local function show_buttons(vehicle)
  local following, other = view.status().following, vehicle.waits_for
  if ui.button("Follow", { icon = "follow", selected = following, enabled = vehicle.x ~= nil }) then
    view.follow(not following and vehicle or nil)
  end
  if ui.button("Who it waits for", { enabled = other ~= nil }) then
    selection.set("vehicle", other)
    view.follow(following and other or nil)
  end
  if ui.button("Drive it", { icon = "wheel", icon_only = true, enabled = vehicle.x ~= nil }) then
    require("crashes.player").take(vehicle)
  end
  export.button(("vehicle-%d"):format(vehicle.id), function()
    return { "time_s", "speed_kmh" }, log.speeds
  end)
end

-- What changes its height from moment to moment comes last, so that the buttons keep still.
---@param vehicle byway.Vehicle
function vehicle_view.fill(vehicle)
  vehicle_view.sample(vehicle)
  local speeds = log.speeds
  local last = math.max(speeds[1] and speeds[#speeds][1] or 0, speeds[1] and speeds[1][1] + CHART_SECONDS - 1 or 0)
  ui.row(show_buttons, vehicle)
  local owner = people.with_vehicle(vehicle)
  if owner and ui.button("Its owner's day", { icon = "clock" }) then
    selection.set("person", owner)
  end
  ui.chart({
    title = vehicle.arrived and "Speed" or "Speed: " .. units.speed(vehicle.speed),
    height = 112,
    x = { clock = true, min = speeds[1] and last - CHART_SECONDS + 1 or 0, max = speeds[1] and last or CHART_SECONDS },
    y = { unit = "km/h", least_max = 30 },
    series = { { points = speeds } },
  })
  ui.value("Driven", units.length(vehicle.distance))
  ui.value("Delay so far", units.duration(vehicle.delay))
  ui.value("Standing for", vehicle.standing > 0 and units.duration(vehicle.standing) or "–")
  ui.separator()
  show_reason(vehicle)
end

return vehicle_view
