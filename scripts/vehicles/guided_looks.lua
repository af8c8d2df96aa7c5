-- How trams, trains and boats look. A carriage's x is forward from its rear bogie.
local bodywork = require("vehicles.bodywork")

local define = byway.define
local centred, tapered, join = bodywork.centred, bodywork.tapered, bodywork.join

local ROOF, FITTING, GANGWAY, DECK = "#e9eaec", "#9aa5b1", "#3b3e45", "#d8c39c"
local GANGWAY_REACH = 0.7 -- m beyond a carriage's end

---@param size byway.LookSize
---@param x number of the end
---@param way 1|-1 that it faces
---@param lamp string
---@return byway.LookPart[]
local function cab(size, x, way, lamp)
  local side = size.width / 2
  return {
    {
      outline = tapered(x - 1.3 * way, side - 0.3, x - 0.45 * way, side - 0.45),
      rounding = 0.2,
      colour = bodywork.GLASS,
    },
    { box = bodywork.around(x - 0.2 * way, side - 0.75, 0.13), rounding = 1, colour = lamp, mirror = true },
  }
end

---@param size byway.LookSize
---@param leads boolean
---@return byway.LookPart[]
local function carriage(size, leads)
  local nose, tail, side = size.front, -size.back, size.width / 2
  local function box(from, to, half_width, colour)
    local length = nose - tail
    return { box = centred(tail + from * length, tail + to * length, half_width), rounding = 0.15, colour = colour }
  end
  return join(
    size.hitch and { { box = centred(tail - GANGWAY_REACH, tail + 0.5, 0.7 * side), colour = GANGWAY } } or {},
    bodywork.shell(tail, nose, side, 0.6),
    {
      { box = centred(tail + (size.hitch and 0.5 or 1.7), nose - (leads and 1.7 or 0.5), 0.62 * side), colour = ROOF },
      box(0.24, 0.36, 0.42 * side, FITTING),
      box(0.6, 0.72, 0.42 * side, FITTING),
    },
    leads and cab(size, nose, 1, "#fffbe6") or {},
    size.hitch and {} or cab(size, tail, -1, "#c0281f")
  )
end

for id, leads in pairs({ railcar = true, carriage = false }) do
  define.look(id, {
    shadow = 0.45,
    parts = function(size)
      return carriage(size, leads)
    end,
  })
end

---@param tail number
---@param nose number
---@param side number
---@return number[][]
local function hull(tail, nose, side)
  local shoulder = nose - 2.6 * side
  return {
    { tail, -0.6 * side },
    { tail + side, -side },
    { shoulder, -side },
    { nose, 0 },
    { shoulder, side },
    { tail + side, side },
    { tail, 0.6 * side },
  }
end

define.look("boat", {
  shadow = 0.15,
  colours = { "#2f7d5b", "#b8382e", "#2b5d9c" },
  parts = function(size)
    local nose, tail, side = size.front, -size.back, size.width / 2
    return {
      { outline = hull(tail, nose, side), rounding = 0.5, colour = bodywork.TRIM },
      { outline = hull(tail + 0.15, nose - 0.35, side - 0.15), rounding = 0.5, colour = DECK },
      { box = centred(tail + 2, nose - 3.4, side - 0.22), rounding = 0.25, paint = true },
      { box = centred(tail + 2.5, nose - 3.9, 0.35 * side), rounding = 0.15, colour = "#f1ead8" },
      { line = { { tail + 0.2, 0 }, { tail + 1.3, 0 } }, width = 0.12, colour = bodywork.TRIM },
    }
  end,
})
