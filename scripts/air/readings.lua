-- What the air's overlays and its tool both tell the player.
local air = require("air")
local overlays = require("ui.overlays")

local readings = { CAVEAT = "A flat model compares designs. It does not predict legal limits." }

---@return air.Gas
function readings.chosen_gas()
  local id = (overlays.current() or ""):match("^air_(.*)")
  return air.gas(id ~= "wind" and id or "nox")
end

---@param value number
---@param unit string
---@return string
function readings.spell(value, unit)
  return (value >= 100 and "%.0f %s" or value >= 1 and "%.1f %s" or "%.2f %s"):format(value, unit)
end

---@param grams number
---@return string
function readings.spell_mass(grams)
  return grams >= 1000 and readings.spell(grams / 1000, "kg") or readings.spell(grams, "g")
end

return readings
