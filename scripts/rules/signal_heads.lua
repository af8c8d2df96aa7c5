-- How signals look from above.
local bodywork = require("vehicles.bodywork")

local define = byway.define
local around = bodywork.around

local HOUSING = "#1c1d21"

-- A red square, an amber diamond and a green arrow, so that colour is not all that tells them apart.
---@param scale number
---@param frame string
---@return byway.LookPart[]
local function signal_head(scale, frame)
  local off = "#3a3d44"
  ---@type byway.LookPart[]
  local parts = {
    { box = { { -1.4, -0.54 }, { 1.4, 0.54 } }, rounding = 0.3, colour = frame },
    { box = { { -1.34, -0.48 }, { 1.34, 0.48 } }, rounding = 0.25, colour = HOUSING },
    { box = around(0.84, 0, 0.36), rounding = 0.08, colour = off, lamp = "closed", lit = "#ff4336" },
    {
      outline = { { 0.44, 0 }, { 0, 0.44 }, { -0.44, 0 }, { 0, -0.44 } },
      colour = off,
      lamp = "closing",
      lit = "#ffc21e",
    },
    { outline = { { -0.42, 0 }, { -1.22, 0.44 }, { -1.22, -0.44 } }, colour = off, lamp = "open", lit = "#2ff0a4" },
  }
  for _, part in ipairs(parts) do
    for _, point in ipairs(part.box or part.outline or {}) do
      point[1], point[2] = scale * point[1], scale * point[2]
    end
  end
  return parts
end

define.look("signal_head", {
  shadow = 0.2,
  parts = function()
    return signal_head(1, "#f4f4f0")
  end,
})

-- A smaller one, above a blue plate with a bicycle on it.
define.look("cycle_signal_head", {
  shadow = 0.15,
  parts = function()
    local blue, white = "#1f66c9", "#ffffff"
    return bodywork.join({
      { box = { { -1.75, -0.46 }, { -0.9, 0.46 } }, rounding = 0.15, colour = blue },
      { line = { { -1.47, 0.21 } }, width = 0.32, colour = white, mirror = true },
      { line = { { -1.47, 0.21 } }, width = 0.2, colour = blue, mirror = true },
      { line = { { -1.47, 0.21 }, { -1.2, 0.08 }, { -1.2, -0.14 }, { -1.47, -0.21 } }, width = 0.06, colour = white },
    }, signal_head(0.7, blue))
  end,
})
