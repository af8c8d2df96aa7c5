-- Headings by name.
local compass = {}

local POINTS = { "east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east" }
local INITIALS = { "e", "ne", "n", "nw", "w", "sw", "s", "se" }
local STEP = math.pi / 4

---The nearest of the eight points.
---@param heading number
---@return string
function compass.name(heading)
  return POINTS[math.floor(heading / STEP + 0.5) % #POINTS + 1]
end

---From a name such as "north", "north-east" or "NE"; nil for any other text.
---@param name string
---@return number?
function compass.heading(name)
  local plain = name:lower():gsub("[%s_-]", "")
  for index, point in ipairs(POINTS) do
    if plain == point:gsub("-", "") or plain == INITIALS[index] then
      return (index - 1) * STEP
    end
  end
  return nil
end

return compass
