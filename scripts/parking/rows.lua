-- The rows of parking spots that a road gets.
local palette = require("town.palette")

local rows = {}

local ANGLED_WIDTH, SQUARE_WIDTH = 4.45, 4.95 -- m of parking lane
local FASTEST_WITH_LAY_BYS = 51 / 3.6

---@param width number
---@return "parallel"|"angled"|"square"
local function style_for(width)
  return width >= SQUARE_WIDTH and "square" or width >= ANGLED_WIDTH and "angled" or "parallel"
end

---A row in each parking lane, in the style that its width allows.
---@param road byway.Road
---@return byway.ParkingRow[] rows
---@return table<string, boolean> sides that have one
function rows.in_lanes(road)
  local found, sides = {}, {}
  local profile = road.profile
  local lanes = profile and profile.lanes or {}
  local is_mirrored = profile and not profile.fixed and byway.map.driving_side() == "left"
  local has_passed_traffic = false
  for index, lane in ipairs(lanes) do
    has_passed_traffic = has_passed_traffic or lane.use == "motor"
    if lane.use == "parking" then
      local width = lane.width or byway.definition("lane", "parking").width
      table.insert(found, { lane = is_mirrored and #lanes + 1 - index or index, style = style_for(width) })
      sides[has_passed_traffic ~= is_mirrored and "right" or "left"] = true
    end
  end
  return found, sides
end

---Those, and on a side with none, the front of any car park and then lay-bys on open ground and front lawns.
---@param road byway.Road
---@return byway.ParkingRow[]
function rows.of(road)
  local found, sides = rows.in_lanes(road)
  if road.level ~= 0 or road.speed > FASTEST_WITH_LAY_BYS or road.role == "roundabout" then
    return found
  end
  for _, side in ipairs({ "left", "right" }) do
    if not sides[side] then
      table.insert(found, { side = side, style = "square", on = "car_park" })
      table.insert(found, { side = side, style = "parallel", on = "car_park" })
      table.insert(found, { side = side, style = "parallel" })
      for _, lawn in ipairs(palette.lawns) do
        table.insert(found, { side = side, style = "parallel", on = lawn })
      end
    end
  end
  return found
end

return rows
