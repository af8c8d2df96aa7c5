local watch = require("watch")

local birds, define, map, traffic = byway.birds, byway.define, byway.map, byway.traffic

---@param name string
---@return byway.Flock
local function flock(name)
  return assert(birds.flock(name))
end

---@param name string
---@param visit fun(bird: byway.Bird, number: integer)
local function each_bird(name, visit)
  for number = 1, flock(name).count do
    visit(birds.bird(name, number), number)
  end
end

local function distance(one, other)
  return math.sqrt((one.x - other.x) ^ 2 + (one.y - other.y) ^ 2 + ((one.z or 0) - (other.z or 0)) ^ 2)
end

local function closest_pair(name)
  local all, least = {}, math.huge
  each_bird(name, function(bird)
    for _, other in ipairs(all) do
      least = math.min(least, distance(bird, other))
    end
    all[#all + 1] = bird
  end)
  return least
end

local function all_sit(name)
  return function()
    return flock(name).perched == flock(name).count
  end
end

for _, flocking in ipairs({ "leaders", "classic" }) do
  byway.test(("a flock of %s reaches a far goal together, in line and apart"):format(flocking), function(sim)
    define.bird("test", { flocking = flocking })
    birds.release("a", { kind = "test", count = 150 })
    birds.fly("a", 400, 0, 30)
    sim.run(25)
    sim.below(flock("a").spread, 12)
    sim.above(flock("a").polarisation, 0.9)
    sim.above(closest_pair("a"), 0.3)
    sim.run_until(function()
      return distance(flock("a"), { x = 400, y = 0, z = 30 }) < 25
    end, 25)
  end)
end

byway.test("each weight does its own work", function(sim)
  local changes = { usual = {}, loose = { cohesion = 0, alignment = 0 }, close = { separation = 0 } }
  changes.orderly, changes.unruly = { whim = 0, separation = 0 }, { whim = 0, separation = 0, alignment = 0 }
  for name, change in pairs(changes) do
    birds.release(name, { kind = "starling", count = 100 })
    birds.tune(name, change)
  end
  sim.run(1.5)
  sim.above(1 - flock("unruly").polarisation, 2 * (1 - flock("orderly").polarisation))
  for name in pairs(changes) do
    birds.fly(name, 2000, 0, 30)
  end
  sim.run(30)
  sim.above(flock("loose").spread, 3 * flock("usual").spread)
  sim.below(closest_pair("close"), closest_pair("usual") / 2)
end)

byway.test("leaders make one shallow tree, in which each follows a bird near by", function(sim)
  birds.release("a", { kind = "starling", count = 512 })
  sim.run(20)
  local depths, total = { 0 }, 0
  assert(birds.bird("a", 1).leader == nil)
  for number = 2, 512 do
    local bird = birds.bird("a", number)
    depths[number] = depths[bird.leader] + 1
    sim.below(depths[number], 10)
    total = total + distance(bird, birds.bird("a", assert(bird.leader)))
  end
  sim.below(total / 511, flock("a").spread / 2)
end)

byway.test("a hawk chases its prey, which keep it further off than fearless birds do", function(sim)
  local function close_calls(fear)
    sim.reset(1)
    define.bird("starling", { fear = fear })
    birds.release("prey", { kind = "starling", count = 60 })
    birds.release("hawk", { kind = "hawk", count = 1, x = 150 })
    local calls = 0
    for _ = 1, 200 do
      sim.run(0.2)
      local hawk = birds.bird("hawk", 1)
      each_bird("prey", function(bird)
        calls = calls + (distance(bird, hawk) < 3 and 1 or 0)
      end)
    end
    return calls
  end
  local fearless = close_calls(0)
  sim.above(fearless, 50)
  sim.below(close_calls(1), fearless / 4)
end)

byway.test("birds cross a tower that is in their way, and are never inside it", function(sim)
  map.area({ { 60, -40 }, { 90, -40 }, { 90, 40 }, { 60, 40 } }, { surface = "building", height = 30 })
  birds.release("a", { kind = "starling", count = 40, z = 10 })
  birds.fly("a", 300, 0, 10)
  local stalls = 0
  sim.always(function()
    each_bird("a", function(bird)
      assert(bird.x < 60 or bird.x > 90 or math.abs(bird.y) > 40 or bird.z >= 30, "a bird is in the tower")
      stalls = stalls + (bird.velocity[1] == 0 and 1 or 0)
    end)
  end)
  sim.run_until(function()
    return flock("a").x > 150
  end, 40)
  sim.below(stalls, 20, "the steps that birds spent against a wall")
end)

byway.test("birds fly round the trees of a wood", function(sim)
  local function steps_in_trees(is_planted)
    sim.reset(1)
    for x = 50, is_planted and 250 or 0, 25 do
      for y = -100, 100, 25 do
        birds.plant(x, y, { height = 60, radius = 4 })
      end
    end
    birds.release("a", { kind = "starling", count = 30, z = 12 })
    birds.fly("a", 600, 0, 12)
    local count = 0
    for _ = 1, 150 do
      sim.run(0.2)
      each_bird("a", function(bird)
        local from_trunk = ((bird.x + 12.5) % 25 - 12.5) ^ 2 + ((bird.y + 12.5) % 25 - 12.5) ^ 2
        count = count + (bird.x > 40 and bird.x < 260 and from_trunk < 3 ^ 2 and 1 or 0)
      end)
    end
    sim.above(flock("a").x, 200)
    return count
  end
  sim.below(steps_in_trees(true), steps_in_trees(false) / 10)
end)

byway.test("a flock roosts on the crown of the nearest tree, rises at a clap, and comes back", function(sim)
  birds.plant(100, 0, { height = 12, radius = 4 })
  birds.plant(130, 0)
  birds.release("a", { kind = "starling", count = 20 })
  assert(not birds.roost("a", 0, 0, 50) and flock("a").errand == "roam")
  assert(birds.roost("a", 90, 0))
  sim.run_until(all_sit("a"), 40)
  each_bird("a", function(bird)
    sim.near(distance(bird, { x = 100, y = 0, z = 8 }), 4, 0.01)
  end)
  birds.scare(103, 0, 11, 3)
  sim.run(1)
  sim.below(flock("a").perched, 3)
  sim.run_until(all_sit("a"), 40)
end)

byway.test("a tree goes and comes back with the area that draws it", function(sim)
  map.area({ { -3, -3 }, { 3, -3 }, { 3, 3 }, { -3, 3 } }, { surface = require("town.palette").leaves[1] })
  birds.plant(0, 0, { is_last_area = true })
  sim.run(0)
  sim.equal(#birds.trees(0, 0, 1), 1)
  sim.equal(map.clear(map.road(map.node(-50, 0), map.node(50, 0))), 1)
  sim.equal(#birds.trees(0, 0, 1), 0)
  map.undo()
  sim.equal(#birds.trees(0, 0, 1), 1)
end)

byway.test("pigeons in the road scatter before a car reaches them", function(sim)
  local west, east = map.node(-200, 0), map.node(200, 0)
  map.road(west, east)
  birds.release("a", { kind = "pigeon", count = 25, z = 10 })
  birds.land("a", 0, -1.5, 3)
  sim.run_until(all_sit("a"), 40)
  local car = traffic.spawn({ from = west, to = east })
  sim.run_until(function()
    return car.x and car.x > -35
  end, 40)
  assert(all_sit("a")())
  sim.run_until(function()
    return car.x > -3
  end, 10)
  sim.equal(flock("a").perched, 0)
  sim.above(flock("a").z, 2)
end)

byway.test("birds go on from a save exactly, in mid-landing and mid-scare", function(sim)
  birds.plant(40, 0)
  birds.release("a", { kind = "starling", count = 50 })
  birds.release("hawk", { kind = "hawk", count = 1 })
  birds.roost("a", 40, 0)
  sim.run(8)
  birds.scare(40, 0, 10, 3, 2)
  watch.resumes_exactly(sim, 5)
end)

byway.test("mistakes with birds are named, and change nothing", function(sim)
  birds.release("gulls", { kind = "starling", count = 5 })
  watch.all_refused(sim, {
    ["did you mean 'gulls'"] = { birds.fly, "guls", 0, 0, 10 },
    ["did you mean 'starling'"] = { birds.release, "gulls", { kind = "starlin", count = 1 } },
    ["at most 50000 birds"] = { birds.release, "more", { kind = "starling", count = 50000 } },
    ["must be leaders or classic"] = { birds.tune, "gulls", { cohesion = 2, flocking = "herd" } },
    ["unknown bird 'mouse'"] = { birds.tune, "gulls", { hunts = "mouse" } },
    ["must be finite"] = { birds.scare, 0 / 0, 0, 0, 5 },
    ["numbered from 1 to 5"] = { birds.bird, "gulls", 6 },
    ["'height' must be from"] = { birds.plant, 0, 0, { height = 0 } },
  })
end)

byway.test("in the forest a drag orbits, a click frightens, and the switches work", function(sim)
  sim.open("forest")
  sim.run(0)
  sim.click("Circle the flock")
  sim.click("Show the octree")
  assert(sim.sees("200 birds"))
  sim.run(1)
  for _ = 1, 10 do
    sim.frame(1)
  end
  sim.equal(flock("starlings").alarmed, 0)
  sim.drag({ screen_x = 640, screen_y = 300 }, { screen_x = 700, screen_y = 300 })
  sim.run(0.1)
  sim.equal(flock("starlings").alarmed, 0)
  sim.click({ screen_x = 640, screen_y = 355 })
  sim.run(0.1)
  sim.above(flock("starlings").alarmed, 100)
end, { settings = { birds = 200, hawks = 0 } })
