-- People come and go, and move when buildings do.
local choice = require("people.choice")
local clock = require("clock")
local days = require("people.days")
local maths = require("maths")
local places = require("people.places")
local state = require("people.state")
local trips = require("people.trips")

local census = {}

local CAR_OWNERS, BICYCLE_OWNERS, ERRAND_RUNNERS = 0.5, 0.35, 0.25 -- shares
local TASTE = 0.3 -- the most by which a way of going seems slower or quicker than it is, as a logarithm
local SHOP_REACH = 350 -- m from work
local CAR_REACH = 250 -- m from home; one who cannot park so near has no car
local DRIVEN_BEYOND = 600 -- m; a car's owner who starts at a workplace so far from home has driven there
local HEAD_START = 180 -- s; those who would have left so lately are on their way when they are added
local MOST_AT_ONCE = 2000 -- added in one step, which keeps within a script's budget

---@param person people.Person
---@param shops people.Pool
---@return people.Place?
local function draw_shop(person, shops)
  return places.draw(shops, function(shop)
    return maths.distance(shop, person.work) < SHOP_REACH and places.are_joined(shop, person.work)
  end)
end

---@param person people.Person
local function give_car(person)
  local is_at_work = person.purpose ~= "home" and maths.distance(person.home, person.work) > DRIVEN_BEYOND
  local near = is_at_work and person.work or person.home
  person.car = byway.parking.place({ x = near.x, y = near.y, within = CAR_REACH })
  if person.car then
    person.brought = is_at_work and "drive" or nil
    state.get().aboard[person.car.id] = person.number
  end
end

---Adds a person, wherever their day would have brought them by now.
---@param pools table<people.Purpose, people.Pool>
---@return boolean
local function add_person(pools)
  local list, home = state.get().list, places.draw(pools.home)
  local work = home and places.draw(pools.work, function(place)
    return places.are_joined(home, place)
  end)
  if not work then
    return false
  end
  local person =
    { number = #list + 1, home = home, work = work, walker = byway.walking.new_id(), taste = {}, diary = {} }
  for _, mode in ipairs(choice.MODES) do
    person.taste[mode] = math.exp(TASTE * (2 * math.random() - 1))
  end
  person.shop = math.random() < ERRAND_RUNNERS and draw_shop(person, pools.shop) or nil
  person.day, person.has_bicycle = days.draw(person.shop ~= nil), math.random() < BICYCLE_OWNERS
  person.purpose = days.catch_up(person, HEAD_START)
  person.x, person.y = person[person.purpose].x, person[person.purpose].y
  person.brought = person.has_bicycle and person.purpose ~= "home" and "cycle" or nil
  list[person.number] = person
  if math.random() < CAR_OWNERS and person.brought == nil then
    give_car(person)
  end
  return true
end

---@param person people.Person
local function wake(person)
  if days.until_next(person) > 0 then
    return trips.stay_in(person)
  end
  person.stage = "indoors"
  person.timer = byway.after(0, "people:due", { person = person.number, is_under_way = true })
end

---The last to come are the first to go, once they are indoors.
local function remove_surplus()
  local all = state.get()
  while #all.list > all.wanted and all.list[#all.list].stage == "indoors" do
    local person = table.remove(all.list)
    state.set_timer(person)
    if person.car then
      all.aboard[person.car.id] = nil
      person.car:remove()
    end
  end
end

---Those whose building has gone draw another; and new buildings get their share of everybody.
---@param purpose "home"|"work"
---@param pool people.Pool
local function move_people(purpose, pool)
  local all, fresh, standing = state.get(), {}, {}
  for _, building in ipairs(pool.list) do
    standing[building.id], fresh[#fresh + 1] = true, not all.known[building.id] and building or nil
  end
  local new = places.pool(fresh)
  for _, person in ipairs(all.list) do
    local is_gone = not standing[person[purpose].building]
    local is_drawn = fresh[1] and math.random() * places.floors(pool) < places.floors(new)
    local function suits(place)
      return places.are_joined(place, purpose == "home" and person.work or person.home)
    end
    local place = is_drawn and places.draw(new, suits) or is_gone and (places.draw(pool, suits) or places.draw(pool))
    if place then
      person[purpose] = place
      state.count("moved")
      if is_gone and person.stage == "indoors" and person.purpose == purpose then
        trips.begin(person, purpose)
      end
    end
  end
end

---Brings the people into line with the buildings, and their number with the one that is wanted.
function census.take()
  local all, pools = state.get(), places.census()
  all.is_stale = nil
  remove_surplus()
  move_people("home", pools.home)
  move_people("work", pools.work)
  all.known = {}
  for _, purpose in ipairs({ "home", "work", "shop" }) do
    for _, building in ipairs(pools[purpose].list) do
      all.known[building.id] = true
    end
  end
  for _, person in ipairs(all.list) do
    if person.shop and not all.known[person.shop.building] then
      person.shop = draw_shop(person, pools.shop)
    end
  end
  local before = #all.list
  for _ = 1, math.min(2 * (all.wanted - before), 2 * MOST_AT_ONCE) do
    if #all.list < math.min(all.wanted, before + MOST_AT_ONCE) and add_person(pools) then
      wake(all.list[#all.list])
    end
  end
  all.is_stale = #all.list > before and #all.list < all.wanted or nil
end

---When the starting hour is changed the clock jumps, and everybody takes up their day from there.
local function follow_clock()
  local all = state.get()
  all.start = clock.START
  for _, person in ipairs(all.list) do
    local purpose = days.catch_up(person, 0)
    if purpose ~= person.purpose then
      local count = #person.day
      person.date = person.date - (person.next == 1 and 1 or 0)
      person.next = (person.next + count - 2) % count + 1
    end
    if person.stage == "indoors" then
      trips.stay_in(person, math.random() * HEAD_START)
    end
  end
end

---Once a second.
function census.tend()
  local all = state.find()
  if all and all.is_stale then
    census.take()
  elseif all and all.start ~= clock.START then
    follow_clock()
  elseif all then
    remove_surplus()
  end
end

return census
