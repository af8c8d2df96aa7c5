-- Growing buildings along the streets of any map, and taking them away.
local free_ground = require("buildings.free_ground")
local lots = require("buildings.lots")
local palette = require("town.palette")
local shapes = require("town.shapes")
local styles = require("buildings.styles")
local trees = require("town.trees")

local map = byway.map

local buildings = { STYLES = { "mixed", "houses", "terraces", "flats", "shops", "offices", "works" } }

local LOT_REACH = 90 -- m from a road's line to the furthest corner of a lot beside it
local FRONTAGE_RANGE = 40 -- m from a street, within which a point has a lot on it
local STEP_REACH = 0.5 -- m from a door to the middle of its step
local PLACING_TRIES = { 0.5, 0.25, 0.75, 0.1, 0.9 } -- of the lot's width that lies before the point
local MIXTURE = { "houses", "terraces", "terraces", "terraces", "terraces", "flats", "shops", "shops", "offices" }
local FOOTWAYS = { pavement = true, path = true }

local LOT_SURFACES = { [palette.yard] = true }
for _, lawn in ipairs(palette.lawns) do
  LOT_SURFACES[lawn] = true
end

---@param id string
---@return buildings.Chooser
local function chooser(id)
  if id ~= "mixed" and not styles.by_id[id] then
    error(("there is no style of building called '%s'"):format(id), 3)
  end
  return function()
    return styles.by_id[id == "mixed" and styles.dice:pick(MIXTURE) or id]
  end
end

---Whether doors can open onto it: it is on the ground, and has a pavement or is a path.
---@param road byway.Road
---@return boolean
function buildings.can_front(road)
  for _, lane in ipairs(road.profile.lanes) do
    if FOOTWAYS[lane.use] then
      return road.level == 0
    end
  end
  return false
end

---@param road byway.Road
---@param x number
---@param y number
---@return integer side 1 for the left, and -1 for the right
---@return number share of the road's length
function buildings.side_of(road, x, y)
  local _, share = road:distance_to(x, y)
  local road_x, road_y, heading = road:point(share)
  return math.cos(heading) * (y - road_y) > math.sin(heading) * (x - road_x) and 1 or -1, share
end

---@param x number
---@param y number
---@param reach number
---@return buildings.Lots
local function lots_about(x, y, reach)
  trees.begin(true)
  return lots.new(free_ground(x, y, reach + LOT_REACH), math.floor(math.abs(x) * 31 + math.abs(y) * 17) + 1)
end

---@class buildings.Zone
---@field road byway.Road
---@field style string one of `STYLES`
---@field side integer? 1 for just its left, or -1 for just its right

---Fills the free ground beside roads. Earlier zones get the corners, and back gardens meet halfway.
---@param zones buildings.Zone[]
---@return integer lots
function buildings.grow(zones)
  local ends, longest = {}, 0
  for index, zone in ipairs(zones) do
    ends[index], longest = { zone.road:point(0.5) }, math.max(longest, zone.road.length)
  end
  if #zones == 0 then
    return 0
  end
  local west, south, east, north = shapes.bounds(ends)
  local reach = (shapes.distance({ west, south }, { east, north }) + longest) / 2
  local all = lots_about((west + east) / 2, (south + north) / 2, reach)
  for _, zone in ipairs(zones) do
    local choose = chooser(zone.style)
    for side = 1, -1, -2 do
      if (zone.side or side) == side and buildings.can_front(zone.road) then
        all:line_side(zone.road, side, choose)
      end
    end
  end
  all:build()
  return #all.list
end

---Builds one, on the nearest street and abreast of a point.
---@param x number
---@param y number
---@param style_id string
---@return boolean? built, string? why_not
function buildings.place(x, y, style_id)
  local choose, road = chooser(style_id), map.nearest_road(x, y, FRONTAGE_RANGE)
  if not road or not buildings.can_front(road) then
    return nil, "a building needs a pavement for its door"
  end
  local side, share = buildings.side_of(road, x, y)
  local all = lots_about(x, y, FRONTAGE_RANGE)
  local style = choose(x, y) --[[@as buildings.Style]]
  for _, lead in ipairs(PLACING_TRIES) do
    local distance = (side == 1 and share or 1 - share) * road.length - lead * style.widths[2]
    if all:claim_beside(road, side, math.max(distance, 0), style) then
      all:build()
      return true
    end
  end
  return nil, "there is no room for it here"
end

---The building at a point, or else the one whose garden or yard is there; and that garden or yard.
---@param x number
---@param y number
---@return byway.Area? building, byway.Area? lot
function buildings.at(x, y)
  local building, lot
  for _, area in ipairs(map.areas(x, y, x, y)) do
    if shapes.contains(area.outline, x, y) then
      building = area.height > 0 and area or building
      lot = area.height == 0 and LOT_SURFACES[area.surface] and area or lot
    end
  end
  for _, area in ipairs(lot and not (building and building.use) and map.areas(shapes.bounds(lot.outline)) or {}) do
    building = area.use and shapes.contains(lot.outline, area.x, area.y) and area or building
  end
  return building, building and lot
end

---Removes the building at a point, with its lot and all that is on that.
---@param x number
---@param y number
---@return boolean
function buildings.remove(x, y)
  local building, lot = buildings.at(x, y)
  local whole = lot or building
  if not whole then
    return false
  end
  local west, south, east, north = shapes.bounds(whole.outline)
  for _, area in ipairs(map.areas(west - STEP_REACH, south - STEP_REACH, east + STEP_REACH, north + STEP_REACH)) do
    local is_part = area.size <= whole.size and (lot or area.surface == palette.roof_shade)
    -- A shop's doorstep lies just outside its lot.
    local is_step = lot
      and building
      and building.door
      and shapes.distance(building.door, { area.x, area.y }) < STEP_REACH
    if area.id == whole.id or is_step or is_part and shapes.contains(whole.outline, area.x, area.y) then
      map.remove(area)
    end
  end
  return true
end

return buildings
