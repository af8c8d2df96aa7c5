-- A flock's day: it flies about its range, settles in trees or on the ground, and moves on when it is disturbed.
local birds = byway.birds

local routine = {}

---@class birds.Habits
---@field kind string
---@field count integer 0 for no flock
---@field x number the middle of its range
---@field y number
---@field range number
---@field feeds? number the share of its stops that it makes on the ground
---@field flight? number about how many seconds it stays in the air; 25 by default
---@field rest? number and how many it gives to a stop; 45 by default

local DISTURBED = 0.4 -- of the flock
local ARRIVED = 25 -- m from its goal
local NEAREST_TREE = 60 -- m

---@param habits birds.Habits
---@return number x, number y
local function somewhere(habits)
  local angle, distance = birds.random(-math.pi, math.pi), habits.range * math.sqrt(birds.random(0, 1))
  return habits.x + distance * math.cos(angle), habits.y + distance * math.sin(angle)
end

---@param name string
---@param habits birds.Habits
local function fly_on(name, habits)
  local x, y = somewhere(habits)
  local rules = assert(birds.flock(name)).rules
  birds.fly(name, x, y, rules.lowest + birds.random(0.15, 0.6) * (rules.highest - rules.lowest))
end

---Crumbs are found along the streets.
---@param name string
---@param habits birds.Habits
local function settle(name, habits)
  local x, y = somewhere(habits)
  if birds.random(0, 1) >= (habits.feeds or 0) and birds.roost(name, x, y, NEAREST_TREE) then
    return
  end
  local road, share = byway.map.nearest_road(x, y, habits.range)
  if road then
    x, y = road:point(share)
  end
  birds.land(name, x, y, math.sqrt(habits.count))
end

---@param name string
---@param habits birds.Habits
---@param state {change: number}
local function tend(name, habits, state)
  local flock = birds.flock(name)
  if not flock then
    return
  end
  local is_due, is_settled = byway.time() >= state.change, flock.errand == "settle"
  if is_settled and (is_due or flock.alarmed > DISTURBED * flock.count) then
    fly_on(name, habits)
    state.change = byway.time() + birds.random(0.5, 1.5) * (habits.flight or 25)
  elseif is_due then
    settle(name, habits)
    state.change = byway.time() + birds.random(0.7, 1.3) * (habits.rest or 45)
  elseif not is_settled and (flock.x - flock.goal[1]) ^ 2 + (flock.y - flock.goal[2]) ^ 2 < ARRIVED ^ 2 then
    fly_on(name, habits)
  end
end

---Makes the flock agree with its habits, which a reload or a setting may have changed.
---@param name string
---@param habits birds.Habits
local function muster(name, habits)
  local flock = birds.flock(name)
  if flock and habits.count == 0 then
    birds.remove(name)
  elseif habits.count > 0 and not (flock and flock.count == habits.count and flock.kind == habits.kind) then
    birds.release(name, { kind = habits.kind, count = habits.count, x = habits.x, y = habits.y })
    fly_on(name, habits)
  end
end

---Gives the world a flock that lives by these habits. Call it each time that the script loads.
---@param name string
---@param habits birds.Habits
function routine.keep(name, habits)
  local storage = byway.storage
  local function prepare()
    storage.flocks = storage.flocks or {}
    storage.flocks[name] = storage.flocks[name] or { change = byway.time() + (habits.flight or 25) }
    muster(name, habits)
  end
  byway.on("start", prepare)
  byway.on("reload", prepare)
  byway.every(1, function()
    prepare()
    tend(name, habits, storage.flocks[name])
  end)
end

return routine
