-- What roadworks are made of. A prop's look has its origin at the middle, and x along its length.
local bodywork = require("vehicles.bodywork")

local define = byway.define
local tapered, centred = bodywork.tapered, bodywork.centred

local ORANGE, DARK_ORANGE, RED, WHITE = "#ff7a1a", "#d95f0e", "#e0362c", "#fbfbf7"

---@param radius number
---@param colour string
---@return byway.LookPart
local function disc(radius, colour)
  return { line = { { 0, 0 } }, width = 2 * radius, colour = colour }
end

define.look("cone", {
  shadow = 0.12,
  parts = function(size)
    local half = size.width / 2
    return {
      { box = centred(-half, half, half), rounding = 0.06, colour = DARK_ORANGE },
      disc(0.85 * half, ORANGE),
      disc(0.58 * half, WHITE),
      disc(0.32 * half, ORANGE),
    }
  end,
})

define.look("fallen_cone", {
  shadow = 0.05,
  parts = function(size)
    local half = size.width / 2
    return {
      { outline = tapered(-1.3 * half, 0.75 * half, 1.9 * half, 0.12 * half), colour = ORANGE },
      { outline = tapered(-0.1 * half, 0.51 * half, 0.8 * half, 0.34 * half), colour = WHITE },
      { box = centred(-1.55 * half, -1.25 * half, half), rounding = 0.02, colour = DARK_ORANGE },
    }
  end,
})

define.look("barrel", {
  shadow = 0.2,
  parts = function(size)
    local half = size.width / 2
    return { disc(half, DARK_ORANGE), disc(0.88 * half, WHITE), disc(0.66 * half, ORANGE), disc(0.2 * half, "#f5c93b") }
  end,
})

define.look("fallen_barrel", {
  shadow = 0.15,
  parts = function(size)
    local half = size.width / 2
    return {
      { box = centred(-1.3 * half, 1.3 * half, 0.9 * half), rounding = 0.1, colour = ORANGE },
      { box = centred(-0.75 * half, -0.3 * half, 0.9 * half), colour = WHITE },
      { box = centred(0.3 * half, 0.75 * half, 0.9 * half), colour = WHITE },
    }
  end,
})

define.look("barrier", {
  shadow = 0.2,
  parts = function(size)
    local side, stripes = size.width / 2, 2 * math.ceil(size.front + size.back) + 1
    local pitch = (size.front + size.back) / stripes
    ---@type byway.LookPart[]
    local parts = { { box = centred(-size.back, size.front, side), rounding = 0.08, colour = "#a8271f" } }
    for stripe = 0, stripes - 1 do
      local from = stripe * pitch - size.back
      table.insert(parts, { box = centred(from, from + pitch, 0.62 * side), colour = stripe % 2 == 0 and RED or WHITE })
    end
    return parts
  end,
})

define.prop("cone", {
  width = 0.5,
  mass = 5,
  friction = 1.2,
  topples = 0.5,
  flattens = true,
  look = "cone",
  fallen_look = "fallen_cone",
})
define.prop(
  "barrel",
  { width = 0.7, mass = 40, friction = 0.7, topples = 3, look = "barrel", fallen_look = "fallen_barrel" }
)
define.prop("barrier", { length = 2, width = 0.55, mass = 450, friction = 0.8, look = "barrier" })
