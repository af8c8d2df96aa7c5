-- People with nowhere in particular to go, who walk from one random place to the next.
local walking = byway.walking

local strolling = {}

local TAG = "stroller"
local CHOICES = 6 -- places drawn for each walk
local USUAL_WALK = 250 -- m as the crow flies; it takes the place that is nearest to that far off
local MOST_AT_ONCE = 200 -- who start in one second

local wanted = byway.setting("walkers", {
  default = -1,
  min = -1,
  max = 20000,
  about = "People who stroll at random, on any map; -1 for the world's own number.",
})

local storage = byway.storage

---@return {count: integer, draws: integer, own: integer?, cleared: boolean?}
local function state()
  storage.strolling = storage.strolling or { count = 0, draws = 0 }
  return storage.strolling
end

---@return number[]?
local function anywhere()
  local own = state()
  own.draws = own.draws + 1
  local x, y, level = walking.anywhere(own.draws)
  return x and { x, y, level }
end

---@param x number
---@param y number
---@return number[]?
local function goal_from(x, y)
  local best, least = nil, math.huge
  for _ = 1, CHOICES do
    local place = anywhere()
    local miss = place and math.abs(math.sqrt((place[1] - x) ^ 2 + (place[2] - y) ^ 2) - USUAL_WALK)
    if miss and miss < least then
      best, least = place, miss
    end
  end
  return best
end

---@return integer
local function target()
  local own = storage.strolling
  return wanted >= 0 and math.floor(wanted) or own and not own.cleared and own.own or 0
end

local function top_up()
  if target() == 0 then
    return
  end
  local own = state()
  for _ = 1, math.min(target() - own.count, MOST_AT_ONCE) do
    local from = anywhere()
    if not from then
      return
    end
    local to = goal_from(from[1], from[2])
    if to and walking.start({ from = from, to = to, stay = true, tag = TAG }) then
      own.count = own.count + 1
    end
  end
end

byway.on("start", top_up)
byway.every(1, top_up)

byway.on("walker_arrived", function(walk)
  if walk.tag ~= TAG then
    return
  end
  local own = state()
  local goal = own.count <= target() and goal_from(walk.x, walk.y)
  if not (goal and walking.send(walk.id, goal, { stay = true })) then
    walking.leave(walk.id)
    own.count = own.count - 1
  end
end)

byway.on("demand_cleared", function()
  if storage.strolling then
    storage.strolling.cleared = true
  end
end)

---Gives the world so many strollers, unless the setting `walkers` says otherwise.
---@param count integer
function strolling.keep(count)
  local own = state()
  own.own, own.cleared = count, nil
end

return strolling
