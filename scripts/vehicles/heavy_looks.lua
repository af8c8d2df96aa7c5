-- Buses, lorries, tractors and their trailers.
local bodywork = require("vehicles.bodywork")

local define = byway.define
local centred, tapered, join = bodywork.centred, bodywork.tapered, bodywork.join
local wheels, shell = bodywork.wheels, bodywork.shell

local GLASS, TRIM = bodywork.GLASS, bodywork.TRIM
local WHITE, HATCH, CHASSIS = "#f4f4f0", "#9aa5b1", "#2a2c31"
local BUS_PAINTS = { "#e5483c" }
local CAB_PAINTS = { "#3f8fe0", "#e5483c", "#f5c93b", "#37b39a", "#f08a2c" }
local TYRE_RADIUS = 0.5
local BELLOWS_REACH, PLEATS = 0.8, 9 -- to each side of the joint

---A white roof with things on it, each `{ from, to, half its width, colour }` in shares of the roof.
---@param tail number
---@param nose number
---@param side number
---@param fittings [number, number, number, string][]
---@return byway.LookPart[]
local function bus_roof(tail, nose, side, fittings)
  local parts = { { box = centred(tail, nose, 0.62 * side), rounding = 0.14, colour = WHITE } }
  for _, fitting in ipairs(fittings) do
    local from, to = tail + fitting[1] * (nose - tail), tail + fitting[2] * (nose - tail)
    table.insert(parts, { box = centred(from, to, fitting[3] * side), rounding = 0.14, colour = fitting[4] })
  end
  return parts
end

---@param size byway.LookSize
---@param tail number
---@return byway.LookPart[]
local function bus_front(size, tail)
  local nose, side = size.front, size.width / 2
  local fittings = { { 0.08, 0.17, 0.3, HATCH }, { 0.4, 0.66, 0.48, "#d5d9dd" }, { 0.82, 0.9, 0.3, HATCH } }
  return join(
    { wheels(0, side, TYRE_RADIUS), wheels(size.wheelbase, side, TYRE_RADIUS, { steers = true, width = 0.3 }) },
    shell(tail, nose, side, 0.3),
    {
      bodywork.door_mirrors(nose - 0.35, side + 0.05),
      { outline = tapered(nose - 0.7, side - 0.26, nose - 0.2, side - 0.16), rounding = 0.14, colour = GLASS },
    },
    bus_roof(tail + 0.6, nose - 1.4, side, fittings),
    bodywork.head_lamps(nose, side, 0.3)
  )
end

define.look("bus", {
  shadow = 0.4,
  colours = BUS_PAINTS,
  parts = function(size)
    return join(bus_front(size, -size.back), bodywork.tail_lamps(-size.back, size.width / 2, 0.3))
  end,
})

---Pleats that fan out round the hitch. Broad dark ones lie beneath, so that no road shows between them.
---@param size byway.LookSize
---@return byway.LookPart[]
local function bellows(size)
  local cloth, ribs, side = {}, {}, size.width / 2
  for pleat = 0, PLEATS - 1 do
    local share = pleat / (PLEATS - 1)
    local x = size.hitch + BELLOWS_REACH * (1 - 2 * share)
    table.insert(cloth, { box = centred(x - 0.22, x + 0.22, side - 0.14), colour = "#565a62", swings = share })
    table.insert(
      ribs,
      { line = { { x, 0.12 - side }, { x, side - 0.12 } }, width = 0.07, colour = "#a9aeb6", swings = share }
    )
  end
  return join(cloth, ribs)
end

define.look("articulated_bus", {
  shadow = 0.4,
  colours = BUS_PAINTS,
  parts = function(size)
    if not size.hitch then
      return byway.definition("look", "bus").parts(size)
    end
    return join(bellows(size), bus_front(size, size.hitch + BELLOWS_REACH))
  end,
})

define.look("bus_rear", {
  shadow = 0.4,
  parts = function(size)
    local nose, side = size.wheelbase - BELLOWS_REACH, size.width / 2
    local tail = size.hitch and size.hitch + BELLOWS_REACH or -size.back
    return join(
      size.hitch and bellows(size) or {},
      { wheels(0, side, TYRE_RADIUS) },
      shell(tail, nose, side, 0.3),
      bus_roof(tail + 0.6, nose - 0.6, side, { { 0.1, 0.24, 0.3, HATCH }, { 0.45, 0.85, 0.48, "#d5d9dd" } }),
      size.hitch and {} or bodywork.tail_lamps(tail, side, 0.3)
    )
  end,
})

---A flat-fronted cab, with its front wheels and the frame behind it.
---@param size byway.LookSize
---@param length number
---@return byway.LookPart[]
local function cab(size, length)
  local nose, side = size.front, size.width / 2
  return join(
    {
      wheels(0, side, TYRE_RADIUS, { width = 0.62 }),
      wheels(size.wheelbase, side, TYRE_RADIUS, { steers = true, width = 0.32 }),
      { box = centred(-size.back, nose - 1, 0.45), colour = CHASSIS },
    },
    shell(nose - length, nose, side - 0.05, 0.28),
    {
      bodywork.door_mirrors(nose - 0.55, side + 0.05),
      { outline = tapered(nose - 0.62, side - 0.32, nose - 0.22, side - 0.22), rounding = 0.12, colour = GLASS },
      {
        outline = tapered(nose - length + 0.2, side - 0.3, nose - 0.8, side - 0.55),
        rounding = 0.2,
        colour = "#dedede",
        paint = true,
      },
    },
    bodywork.head_lamps(nose, side, 0.28)
  )
end

---A pale box with ribs across its roof and a stripe of paint along each edge.
---@param tail number
---@param nose number
---@param side number
---@return byway.LookPart[]
local function freight_box(tail, nose, side)
  local parts = {
    { box = centred(tail, nose, side - 0.02), rounding = 0.08, colour = "#d0d0d0", paint = true },
    { box = centred(tail + 0.08, nose - 0.08, side - 0.17), rounding = 0.05, colour = "#eef0f1" },
  }
  local panels = math.max(1, math.floor((nose - tail) / 1.2))
  for rib = 1, panels - 1 do
    local x = tail + (nose - tail) * rib / panels
    table.insert(parts, { line = { { x, 0.25 - side }, { x, side - 0.25 } }, width = 0.06, colour = "#d3d7db" })
  end
  return join(parts, bodywork.tail_lamps(tail, side, 0))
end

define.look("lorry", {
  shadow = 0.42,
  colours = CAB_PAINTS,
  parts = function(size)
    return join(cab(size, 2), freight_box(-size.back, size.front - 2.15, size.width / 2))
  end,
})

define.look("semi", {
  shadow = 0.36,
  colours = CAB_PAINTS,
  parts = function(size)
    local side, hitch = size.width / 2, size.hitch or 0
    return join(cab(size, 2.3), {
      {
        line = { { 0.95, side - 0.42 }, { size.front - 2.85, side - 0.42 } },
        width = 0.6,
        colour = HATCH,
        mirror = true,
      },
      { box = bodywork.around(hitch, 0, 0.5), rounding = 1, colour = "#5b6069" },
      { box = centred(-size.back, 0.14 - size.back, side - 0.1), colour = TRIM },
    }, bodywork.tail_lamps(-size.back, side, 0))
  end,
})

---A bar from the front of a trailer's body to its hitch, where that lies further forward.
---@param size byway.LookSize
---@param nose number
---@return byway.LookPart[]
local function drawbar(size, nose)
  local line = { { nose - 0.1, size.width / 5 }, { size.wheelbase, 0 } }
  return size.wheelbase > nose and { { line = line, width = 0.11, colour = CHASSIS, mirror = true } } or {}
end

define.look("semi_trailer", {
  shadow = 0.42,
  parts = function(size)
    local side, spread = size.width / 2, math.min(1.31, math.max(0, size.back - TYRE_RADIUS))
    return join(
      { wheels(-spread, side, TYRE_RADIUS), wheels(0, side, TYRE_RADIUS), wheels(spread, side, TYRE_RADIUS) },
      drawbar(size, size.front),
      freight_box(-size.back, size.front, side),
      { bodywork.indicator(size.front / 3, side - 0.02, 0.15) }
    )
  end,
})

define.look("tractor", {
  shadow = 0.3,
  colours = { "#4c9f45", "#4c9f45", "#d8402f", "#2f7fd0" },
  parts = function(size)
    local nose, tail, side = size.front, -size.back, size.width / 2
    local big, screen = math.min(size.back, 0.9), 0.45 * size.wheelbase
    local guard = { { 0.15 - big, side - 0.62 }, { 0.55 * big, side - 0.12 } }
    return join({
      { box = centred(math.min(tail, size.hitch or 0), nose - 0.1, 0.14), colour = CHASSIS },
      { box = centred(size.wheelbase - 0.1, size.wheelbase + 0.1, side - 0.3), colour = CHASSIS },
      wheels(0, side - 0.02, big, { width = 0.62 }),
      wheels(size.wheelbase, side - 0.1, 0.62, { steers = true, width = 0.42 }),
      { box = centred(nose - 0.3, nose, 0.4), rounding = 0.06, colour = "#5b6069" },
      { box = guard, rounding = 0.12, colour = "#d0d0d0", paint = true, mirror = true },
      { outline = tapered(screen - 0.2, 0.5, nose - 0.3, 0.4), rounding = 0.22, paint = true },
      { line = { { screen + 0.4, 0 }, { nose - 0.75, 0 } }, width = 0.22, colour = "#c4c4c4", paint = true },
      { box = centred(0.3 - big, screen + 0.12, 0.68 * side), rounding = 0.25, colour = GLASS },
      { box = centred(0.42 - big, screen - 0.14, 0.58 * side), rounding = 0.2, colour = WHITE },
      { line = { { screen + 0.25, -0.6 } }, width = 0.16, colour = "#b9bec5" },
      { line = { { 0.62 - big, 0.42 * side } }, width = 0.2, colour = "#f59a1e" },
      { line = { { nose - 0.38, 0.22 } }, width = 0.14, colour = "#fffbe6", mirror = true },
      bodywork.indicator(screen, 0.72 * side, 0.17),
    }, bodywork.tail_lamps(0.12 - big, side - 0.05, 0))
  end,
})

-- A flat bed of straw bales.
define.look("farm_trailer", {
  shadow = 0.34,
  parts = function(size)
    local tail, side = -size.back, size.width / 2
    local nose = math.min(size.front, size.wheelbase - 1)
    local parts = join({ wheels(0, side, TYRE_RADIUS, { width = 0.4 }) }, drawbar(size, nose), {
      { box = centred(tail, nose, side - 0.06), rounding = 0.06, colour = "#d0d0d0", paint = true },
      { box = centred(tail + 0.2, nose - 0.1, side - 0.17), colour = "#7a5f35" },
    })
    local rows = math.max(1, math.floor((nose - tail) / 1.1))
    local pitch = (nose - tail - 0.36) / rows
    for row = 0, rows - 1 do
      local from = tail + 0.23 + row * pitch
      local straw = row % 2 == 0 and "#e6c66e" or "#dcb95c"
      local twine = { { from + pitch / 2, 0.1 }, { from + pitch / 2, side - 0.28 } }
      local bale = { { from + 0.03, 0.03 }, { from + pitch - 0.03, side - 0.2 } }
      table.insert(parts, { box = bale, rounding = 0.12, colour = straw, mirror = true })
      table.insert(parts, { line = twine, width = 0.04, colour = "#b8953f", mirror = true })
    end
    return join(parts, bodywork.tail_lamps(tail, side - 0.04, 0))
  end,
})
