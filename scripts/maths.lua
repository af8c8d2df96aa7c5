-- Arithmetic that Lua's `math` lacks. Geometry on lists of points is in `town.shapes`.
local maths = {}

---@generic T: number
---@param value T
---@param low T it wins if it is above `high`
---@param high T
---@return T
function maths.clamp(value, low, high)
  return math.max(low, math.min(high, value))
end

---@param angle number
---@return number from minus to plus half a turn
function maths.wrap(angle)
  return (angle + math.pi) % (2 * math.pi) - math.pi
end

---Between any two things that have an `x` and a `y`.
---@param from table
---@param to table
---@return number
function maths.distance(from, to)
  return math.sqrt((to.x - from.x) ^ 2 + (to.y - from.y) ^ 2)
end

return maths
