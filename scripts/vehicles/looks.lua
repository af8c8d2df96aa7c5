-- How vehicles and signs look from above. x is forward from the rear axle and y is to the left.
local define = byway.define

local TYRE, GLASS, TRIM = "#1c1d21", "#26323f", "#34363b"
local UNLIT = "#00000000"
local BRIGHT_PAINTS = {
  "#f4f4f0",
  "#f4f4f0",
  "#c9ced4",
  "#e5483c",
  "#f08a2c",
  "#f5c93b",
  "#3f8fe0",
  "#7cc4ee",
  "#37b39a",
  "#a884d8",
}

---@param x number
---@param y number
---@param radius number
---@return number[][]
local function around(x, y, radius)
  return { { x - radius, y - radius }, { x + radius, y + radius } }
end

-- A pane or a panel that is as wide as `rear_half` each side at `rear`, and `front_half` at `front`.
---@param rear number
---@param rear_half number
---@param front number
---@param front_half number
---@return number[][]
local function tapered(rear, rear_half, front, front_half)
  return { { rear, rear_half }, { rear, -rear_half }, { front, -front_half }, { front, front_half } }
end

-- Wheels, then the body and its own details, then the lamps at its corners.
---@param size byway.LookSize
---@param rounding number
---@param details byway.LookPart[]
---@return byway.LookPart[]
local function motor_vehicle(size, rounding, details)
  local nose, tail, side = size.front, -size.back, size.width / 2
  local tyre = 0.19 * size.width
  ---@type byway.LookPart[]
  local parts = {
    { box = { { -tyre, side - 0.22 }, { tyre, side + 0.02 } }, rounding = 0.06, colour = TYRE, mirror = true },
    {
      box = { { size.wheelbase - tyre, side - 0.22 }, { size.wheelbase + tyre, side + 0.02 } },
      rounding = 0.06,
      colour = TYRE,
      steers = true,
      mirror = true,
    },
    { box = { { tail, 0.02 - side }, { nose, side - 0.02 } }, rounding = rounding, colour = "#c8c8c8", paint = true },
    { box = { { tail + 0.06, 0.1 - side }, { nose - 0.06, side - 0.1 } }, rounding = rounding, paint = true },
  }
  table.move(details, 1, #details, #parts + 1, parts)
  local inner, outer = side - 0.55, side - 0.14 - rounding / 5
  local lamps = {
    { line = { { nose - 0.09, inner }, { nose - 0.09 - rounding / 6, outer } }, width = 0.13, colour = "#fffbe6" },
    { line = { { tail + 0.07, inner }, { tail + 0.1, outer } }, width = 0.12, colour = "#8c2420" },
    { line = { { tail + 0.05, inner }, { tail + 0.08, outer } }, width = 0.26, lamp = "brake", lit = "#ff2d20" },
    { box = around(nose - 0.25, side - 0.12, 0.2), rounding = 1, lamp = "left", lit = "#ffb21e" },
    { box = around(tail + 0.2, side - 0.08, 0.2), rounding = 1, lamp = "left", lit = "#ffb21e" },
  }
  for _, lamp in ipairs(lamps) do
    lamp.colour, lamp.mirror = lamp.colour or UNLIT, true
    table.insert(parts, lamp)
  end
  return parts
end

---@param x number
---@param side number
---@return byway.LookPart
local function door_mirrors(x, side)
  return { line = { { x, side - 0.08 }, { x - 0.05, side + 0.08 } }, width = 0.11, colour = TRIM, mirror = true }
end

define.look("car", {
  shadow = 0.22,
  colours = BRIGHT_PAINTS,
  parts = function(size)
    local length, side = size.front + size.back, size.width / 2
    local function along(share)
      return share * length - size.back
    end
    return motor_vehicle(size, 0.27 * size.width, {
      door_mirrors(along(0.64), side),
      { outline = tapered(along(0.11), 0.74 * side, along(0.73), 0.84 * side), rounding = 0.4, colour = GLASS },
      { outline = tapered(along(0.23), 0.64 * side, along(0.57), 0.68 * side), rounding = 0.18, paint = true },
    })
  end,
})

-- A cab and a box, which suits a vehicle of any size.
define.look("van", {
  shadow = 0.3,
  colours = { "#f4f4f0", "#f4f4f0", "#f4f4f0", "#f5c93b", "#c9ced4", "#3f8fe0" },
  parts = function(size)
    local side = size.width / 2
    local screen = size.front - math.min(0.9, 0.15 * (size.front + size.back))
    local details = {
      door_mirrors(screen - 0.3, side),
      { outline = tapered(screen - 0.65, 0.76 * side, screen, 0.86 * side), rounding = 0.16, colour = GLASS },
    }
    for _, y in ipairs({ -0.45 * side, 0, 0.45 * side }) do
      local rib = { { 0.4 - size.back, y }, { screen - 1.3, y } }
      table.insert(details, { line = rib, width = 0.08, colour = "#dcdcdc", paint = true })
    end
    return motor_vehicle(size, 0.16 * size.width, details)
  end,
})

define.look("bus", {
  shadow = 0.4,
  colours = { "#e5483c" },
  parts = function(size)
    local nose, tail, side = size.front, -size.back, size.width / 2
    local function on_roof(from, to, half_width, colour)
      local length = nose - tail
      local box = { { tail + from * length, -half_width }, { tail + to * length, half_width } }
      return { box = box, rounding = 0.14, colour = colour }
    end
    return motor_vehicle(size, 0.3, {
      door_mirrors(nose - 0.35, side + 0.05),
      { outline = tapered(nose - 0.7, side - 0.26, nose - 0.2, side - 0.16), rounding = 0.14, colour = GLASS },
      on_roof(0.05, 0.88, 0.62 * side, "#f4f4f0"),
      on_roof(0.12, 0.19, 0.3 * side, "#9aa5b1"),
      on_roof(0.38, 0.6, 0.48 * side, "#d5d9dd"),
      on_roof(0.73, 0.8, 0.3 * side, "#9aa5b1"),
    })
  end,
})

define.look("bicycle", {
  shadow = 0.1,
  colours = { "#f5c93b", "#f08a2c", "#7cc4ee", "#5fd3a5", "#f27ba6" },
  parts = function(size)
    local wheel, hub, side = size.back - 0.04, size.wheelbase, size.width / 2 - 0.05
    local saddle, bars = 0.25 * hub, 0.85 * hub
    local shoulders = saddle + 0.22
    return {
      { line = { { -wheel, 0 }, { wheel, 0 } }, width = 0.09, colour = TYRE },
      { line = { { hub - wheel, 0 }, { hub + wheel, 0 } }, width = 0.09, colour = TYRE, steers = true },
      { line = { { 0, 0 }, { hub, 0 } }, width = 0.06, colour = "#d8dce0" },
      { line = { { bars, -side }, { bars, side } }, width = 0.06, colour = "#d8dce0", steers = true },
      { line = { { shoulders, 0.8 * side }, { bars, side } }, width = 0.11, paint = true, mirror = true },
      { outline = tapered(saddle - 0.2, 0.7 * side, shoulders + 0.12, 1.15 * side), rounding = 0.15, paint = true },
      { box = around(shoulders + 0.12, 0, 0.13), rounding = 1, colour = "#f4f4f0" },
      {
        line = { { shoulders, side }, { shoulders + 0.1, side + 0.35 } },
        width = 0.11,
        colour = UNLIT,
        lamp = "left",
        lit = "#e9b994",
        mirror = true,
      },
    }
  end,
})

-- A red square, an amber diamond and a green arrow, so that colour is not all that tells them apart.
define.look("signal_head", {
  shadow = 0.2,
  parts = function()
    local off = "#3a3d44"
    return {
      { box = { { -1.4, -0.54 }, { 1.4, 0.54 } }, rounding = 0.3, colour = "#f4f4f0" },
      { box = { { -1.34, -0.48 }, { 1.34, 0.48 } }, rounding = 0.25, colour = TYRE },
      { box = around(0.84, 0, 0.36), rounding = 0.08, colour = off, lamp = "closed", lit = "#ff4336" },
      {
        outline = { { 0.44, 0 }, { 0, 0.44 }, { -0.44, 0 }, { 0, -0.44 } },
        colour = off,
        lamp = "closing",
        lit = "#ffc21e",
      },
      { outline = { { -0.42, 0 }, { -1.22, 0.44 }, { -1.22, -0.44 } }, colour = off, lamp = "open", lit = "#2ff0a4" },
    }
  end,
})

define.default("look", "van")
