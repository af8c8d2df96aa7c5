-- The buildings in which people can live, work and shop.
local shapes = require("town.shapes")

local map, walking = byway.map, byway.walking

---Buildings to draw from, each as likely as its floors are large.
---@class people.Pool
---@field list byway.Building[]
---@field running number[] the floor area of each and all before it

local places = {}

local STOREY = 3 -- m
local LEAST_SIZE = 25 -- m² of ground; what is smaller is a shed
local LARGEST_FLOORS = 12000 -- m²; beyond that it is a hall, and holds no more people
local LARGEST_HOUSE = 250 -- m² of ground, where nothing says what buildings are for
local PAVEMENT_REACH = 80 -- m from a building's middle
local DOORSTEP = 0.4 -- m outside the wall
local TRIES = 12

---@param list byway.Building[]
---@return people.Pool
function places.pool(list)
  local running, total = {}, 0
  for index, building in ipairs(list) do
    total = total + math.min(building.size * math.max(building.height / STOREY, 1), LARGEST_FLOORS)
    running[index] = total
  end
  return { list = list, running = running }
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
  local best, least, from = outline[1], math.huge, outline[#outline]
  for _, to in ipairs(outline) do
    local east, north = to[1] - from[1], to[2] - from[2]
    local share = ((x - from[1]) * east + (y - from[2]) * north) / math.max(east ^ 2 + north ^ 2, 1e-9)
    share = math.max(0.2, math.min(share, 0.8)) -- a door is not in a corner
    local point = { from[1] + share * east, from[2] + share * north }
    if shapes.distance(point, { x, y }) < least then
      best, least = point, shapes.distance(point, { x, y })
    end
    from = to
  end
  return best
end

---A building with no door of its own has one in the wall nearest to a pavement.
---@param building byway.Building
---@return people.Place? place none if no pavement is near
function places.of(building)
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
---@param suits? fun(building: byway.Building): boolean
---@return people.Place?
function places.draw(pool, suits)
  for _ = 1, pool.list[1] and TRIES or 0 do
    local building = draw_building(pool)
    local place = (not suits or suits(building)) and places.of(building)
    if place then
      return place
    end
  end
  return nil
end

---@param from {x: number, y: number}
---@param to {x: number, y: number}
---@return number
function places.apart(from, to)
  return math.sqrt((to.x - from.x) ^ 2 + (to.y - from.y) ^ 2)
end

return places
