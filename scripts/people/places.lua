-- The buildings in which people can live, work and shop.
local shapes = require("town.shapes")

local map, walking = byway.map, byway.walking

---Buildings to draw from, each as likely as its floors are large.
---@class people.Pool
---@field list byway.Building[]
---@field running number[] the floor area of each and all before it
---@field doors table<integer, people.Place|false> by building, as far as they have been looked for

local places = {}

local STOREY = 3 -- m
local LEAST_SIZE = 25 -- m² of ground; what is smaller is a shed
local LARGEST_FLOORS = 12000 -- m²; beyond that it is a hall, and holds no more people
local LARGEST_HOUSE = 250 -- m² of ground, where nothing says what buildings are for
local PAVEMENT_REACH = 80 -- m from a building's middle
local DOORSTEP = 0.4 -- m outside the wall
local CORNER = 0.2 -- the share of a wall, at each end, that has no door
local TRIES = 12

---@param list byway.Building[]
---@return people.Pool
function places.pool(list)
  local running, total = {}, 0
  for index, building in ipairs(list) do
    total = total + math.min(building.size * math.max(building.height / STOREY, 1), LARGEST_FLOORS)
    running[index] = total
  end
  return { list = list, running = running, doors = {} }
end

---@param pool people.Pool
---@return number
function places.floors(pool)
  return pool.running[#pool.running] or 0
end

---People work in shops too. Where a map lacks one sort of building, any will do for it.
---@return table<people.Purpose, people.Pool>
function places.census()
  local all, has_uses = map.buildings(), false
  for _, building in ipairs(all) do
    has_uses = has_uses or building.use ~= nil
  end
  local lists, any = { home = {}, work = {}, shop = {} }, {}
  for _, building in ipairs(all) do
    local use = has_uses and building.use or not has_uses and (building.size > LARGEST_HOUSE and "work" or "home")
    if building.size >= LEAST_SIZE and lists[use] then
      table.insert(lists[use], building)
      table.insert(any, building)
      lists.work[#lists.work + 1] = use == "shop" and building or nil
    end
  end
  return {
    home = places.pool(lists.home[1] and lists.home or any),
    work = places.pool(lists.work[1] and lists.work or any),
    shop = places.pool(lists.shop),
  }
end

---@param outline number[][]
---@param x number
---@param y number
---@return number[]
local function nearest_on_wall(outline, x, y)
  local best_x, best_y, least = x, y, math.huge
  local from_x, from_y = outline[#outline][1], outline[#outline][2]
  for _, to in ipairs(outline) do
    local east, north = to[1] - from_x, to[2] - from_y
    local share = ((x - from_x) * east + (y - from_y) * north) / (east ^ 2 + north ^ 2 + 1e-9)
    share = share < CORNER and CORNER or share > 1 - CORNER and 1 - CORNER or share
    local wall_x, wall_y = from_x + share * east, from_y + share * north
    local square = (wall_x - x) ^ 2 + (wall_y - y) ^ 2
    if square < least then
      best_x, best_y, least = wall_x, wall_y, square
    end
    from_x, from_y = to[1], to[2]
  end
  return { best_x, best_y }
end

---A building with no door of its own has one in the wall nearest to a pavement.
---@param building byway.Building
---@return people.Place? place none if no pavement is near
local function place_of(building)
  local area = map.building(building.id) --[[@as byway.Area]]
  local x, y = walking.nearest(area.door or { area.x, area.y }, PAVEMENT_REACH)
  if not (x and y) then
    return nil
  end
  local door = area.door or nearest_on_wall(area.outline, x, y)
  local out = math.min(DOORSTEP / math.max(shapes.distance(door, { x, y }), DOORSTEP), 1)
  return { building = area.id, x = door[1] + out * (x - door[1]), y = door[2] + out * (y - door[2]) }
end

---@param pool people.Pool
---@return byway.Building
local function draw_building(pool)
  local mark, low, high = math.random() * places.floors(pool), 1, #pool.list
  while low < high do
    local middle = math.floor((low + high) / 2)
    if pool.running[middle] <= mark then
      low = middle + 1
    else
      high = middle
    end
  end
  return pool.list[low]
end

---@param pool people.Pool
---@param suits? fun(place: people.Place): boolean
---@return people.Place?
function places.draw(pool, suits)
  for _ = 1, pool.list[1] and TRIES or 0 do
    local building = draw_building(pool)
    if pool.doors[building.id] == nil then
      pool.doors[building.id] = place_of(building) or false
    end
    local place = pool.doors[building.id]
    if place and (not suits or suits(place)) then
      return place
    end
  end
  return nil
end

---Whether one can walk between two different buildings.
---@param one people.Place
---@param other people.Place
---@return boolean
function places.are_joined(one, other)
  return one.building ~= other.building and walking.joined({ one.x, one.y }, { other.x, other.y })
end

return places
