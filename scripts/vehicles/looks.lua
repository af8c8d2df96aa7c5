-- How cars, vans and two-wheelers look from above. x is forward from the rear axle and y is to the left.
local bodywork = require("vehicles.bodywork")

local define = byway.define
local around, tapered = bodywork.around, bodywork.tapered
local motor_vehicle, door_mirrors = bodywork.motor_vehicle, bodywork.door_mirrors

local TYRE, GLASS, TRIM, UNLIT = bodywork.TYRE, bodywork.GLASS, bodywork.TRIM, bodywork.UNLIT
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

define.look("moped", {
  shadow = 0.12,
  colours = { "#e5483c", "#3f8fe0", "#f4f4f0", "#f5c93b", "#37b39a", "#f27ba6", "#f08a2c", "#a884d8" },
  parts = function(size)
    local nose, tail, hub, side = size.front, -size.back, size.wheelbase, size.width / 2
    local wheel, bars, seat = nose - hub - 0.06, 0.82 * hub, 0.27 * hub
    local shoulders = seat + 0.16
    return bodywork.join({
      { line = { { tail + 0.08, 0 }, { 0.2, 0 } }, width = 0.13, colour = TYRE },
      { line = { { hub - wheel, 0 }, { hub + wheel, 0 } }, width = 0.12, colour = TYRE, steers = true },
      { box = { { seat, -0.6 * side }, { bars, 0.6 * side } }, rounding = 0.08, colour = TRIM },
      { outline = tapered(tail + 0.04, 0.4 * side, seat + 0.2, 0.7 * side), rounding = 0.2, paint = true },
      { outline = tapered(bars - 0.12, 0.8 * side, hub + 0.12, 0.3 * side), rounding = 0.16, paint = true },
      { line = { { 0, 0 }, { seat, 0 } }, width = 0.24, colour = TYRE },
      { line = { { bars, 0.03 - side }, { bars, side - 0.03 } }, width = 0.06, colour = "#d8dce0", steers = true },
      {
        line = { { seat, 0.3 * side }, { seat + 0.42, 0.55 * side } },
        width = 0.15,
        colour = "#3d5573",
        mirror = true,
      },
      { line = { { shoulders, 0.65 * side }, { bars, 0.8 * side } }, width = 0.11, colour = "#dfe3e8", mirror = true },
      { outline = tapered(seat - 0.12, 0.6 * side, shoulders + 0.1, 0.85 * side), rounding = 0.15, colour = "#dfe3e8" },
      { box = around(shoulders + 0.09, 0, 0.155), rounding = 1, colour = TYRE },
      { box = around(shoulders + 0.06, 0, 0.15), rounding = 1, paint = true },
      { line = { { hub + 0.08, 0 } }, width = 0.13, colour = "#fffbe6" },
      { line = { { tail + 0.08, -0.05 }, { tail + 0.08, 0.05 } }, width = 0.09, colour = "#8c2420" },
      { line = { { tail + 0.08, 0 } }, width = 0.28, colour = UNLIT, lamp = "brake", lit = bodywork.BRAKE_LIGHT },
    }, { bodywork.indicator(tail + 0.1, 0.7 * side, 0.11), bodywork.indicator(bars + 0.15, 0.8 * side, 0.11) })
  end,
})

define.default("look", "van")
