-- What the looks of vehicles are made from. x is forward from the rear axle and y is to the left.
local bodywork = {
  TYRE = "#1c1d21",
  GLASS = "#26323f",
  TRIM = "#34363b",
  UNLIT = "#00000000",
  BRAKE_LIGHT = "#ff2d20",
}

---The corners of a square.
---@param x number
---@param y number
---@param radius number
---@return number[][]
function bodywork.around(x, y, radius)
  return { { x - radius, y - radius }, { x + radius, y + radius } }
end

---The corners of a box that lies evenly about the centre line.
---@param rear number
---@param front number
---@param half_width number
---@return number[][]
function bodywork.centred(rear, front, half_width)
  return { { rear, -half_width }, { front, half_width } }
end

---A pane or a panel that is as wide as `rear_half` each side at `rear`, and `front_half` at `front`.
---@param rear number
---@param rear_half number
---@param front number
---@param front_half number
---@return number[][]
function bodywork.tapered(rear, rear_half, front, front_half)
  return { { rear, rear_half }, { rear, -rear_half }, { front, -front_half }, { front, front_half } }
end

---@param ... byway.LookPart[]
---@return byway.LookPart[]
function bodywork.join(...)
  local parts = {}
  for _, list in ipairs({ ... }) do
    table.move(list, 1, #list, #parts + 1, parts)
  end
  return parts
end

---A pair of wheels, which just show beyond a body that is `side` wide each way.
---@param x number
---@param side number
---@param radius number
---@param options? { width?: number, steers?: boolean }
---@return byway.LookPart
function bodywork.wheels(x, side, radius, options)
  options = options or {}
  local box = { { x - radius, side + 0.02 - (options.width or 0.24) }, { x + radius, side + 0.02 } }
  return { box = box, rounding = 0.06, colour = bodywork.TYRE, steers = options.steers, mirror = true }
end

---A painted body with a darker edge.
---@param tail number
---@param nose number
---@param side number
---@param rounding number
---@return byway.LookPart[]
function bodywork.shell(tail, nose, side, rounding)
  return {
    { box = bodywork.centred(tail, nose, side - 0.02), rounding = rounding, colour = "#c8c8c8", paint = true },
    { box = bodywork.centred(tail + 0.06, nose - 0.06, side - 0.1), rounding = rounding, paint = true },
  }
end

---A pair, seen only while one of them is lit.
---@param x number
---@param y number
---@param radius number
---@return byway.LookPart
function bodywork.indicator(x, y, radius)
  local box = bodywork.around(x, y, radius)
  return { box = box, rounding = 1, colour = bodywork.UNLIT, lamp = "left", lit = "#ffb21e", mirror = true }
end

---@param nose number
---@param side number
---@param rounding number of the body's corners
---@return byway.LookPart[]
function bodywork.head_lamps(nose, side, rounding)
  local lamp = { { nose - 0.09, side - 0.55 }, { nose - 0.09 - rounding / 6, side - 0.14 - rounding / 5 } }
  return {
    { line = lamp, width = 0.13, colour = "#fffbe6", mirror = true },
    bodywork.indicator(nose - 0.25, side - 0.12, 0.2),
  }
end

---@param tail number
---@param side number
---@param rounding number of the body's corners
---@return byway.LookPart[]
function bodywork.tail_lamps(tail, side, rounding)
  local inner, outer = side - 0.55, side - 0.14 - rounding / 5
  local glow = { { tail + 0.05, inner }, { tail + 0.08, outer } }
  return {
    { line = { { tail + 0.07, inner }, { tail + 0.1, outer } }, width = 0.12, colour = "#8c2420", mirror = true },
    { line = glow, width = 0.26, colour = bodywork.UNLIT, lamp = "brake", lit = bodywork.BRAKE_LIGHT, mirror = true },
    bodywork.indicator(tail + 0.2, side - 0.08, 0.2),
  }
end

---@param x number
---@param side number
---@return byway.LookPart
function bodywork.door_mirrors(x, side)
  local line = { { x, side - 0.08 }, { x - 0.05, side + 0.08 } }
  return { line = line, width = 0.11, colour = bodywork.TRIM, mirror = true }
end

---Wheels, then the body and its own details, then the lamps at its corners.
---@param size byway.LookSize
---@param rounding number
---@param details byway.LookPart[]
---@return byway.LookPart[]
function bodywork.motor_vehicle(size, rounding, details)
  local nose, tail, side = size.front, -size.back, size.width / 2
  local tyre = 0.19 * size.width
  return bodywork.join(
    { bodywork.wheels(0, side, tyre), bodywork.wheels(size.wheelbase, side, tyre, { steers = true }) },
    bodywork.shell(tail, nose, side, rounding),
    details,
    bodywork.head_lamps(nose, side, rounding),
    bodywork.tail_lamps(tail, side, rounding)
  )
end

return bodywork
