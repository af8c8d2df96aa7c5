-- When level crossings close. Whatever this decides, no train enters one that is not closed and clear.
local ways = byway.ways

local level_crossing = {
  LOOK_EVERY = 0.5, -- seconds
  WARNING = 12, -- seconds from the first light until a train would have to brake
  LIGHTS_FIRST = 5, -- seconds before the barriers come down
  LEAST_OPEN = 10, -- seconds, or else the barriers stay down for the next train
  TRAM_WARNING = 4, -- seconds, along a street
  PATIENCE = 60, -- seconds that traffic is held back for a crossing that will not clear
  DRAINING_SPEED = 4, -- metres a second, for the time that a long one is given besides
}

---What the street should be shown. A mod may replace it.
---@param crossing byway.LevelCrossing
---@return "open"|"closing"|"closed"
function level_crossing.aspect(crossing)
  local rule = level_crossing
  local warning = crossing.shared and rule.TRAM_WARNING or rule.WARNING
  local patience = rule.PATIENCE + crossing.length / rule.DRAINING_SPEED
  if crossing.aspect == "closed" then
    return crossing.due < warning + rule.LEAST_OPEN and "closed" or "open"
  elseif crossing.aspect == "open" then
    return crossing.due < warning and crossing.seconds >= rule.LEAST_OPEN and "closing" or "open"
  elseif crossing.due > warning + rule.LEAST_OPEN or crossing.seconds > patience then
    return "open"
  end
  return (crossing.shared or crossing.seconds >= rule.LIGHTS_FIRST) and "closed" or "closing"
end

byway.every(level_crossing.LOOK_EVERY, function()
  for number, crossing in ipairs(ways.crossings()) do
    ways.set(number, level_crossing.aspect(crossing))
  end
end)

return level_crossing
