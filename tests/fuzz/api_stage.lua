-- What each script of api_fuzz.c begins with: a small world with something of every class, and ways to pick from it.
local define, map, traffic = byway.define, byway.map, byway.traffic

local KINDS = {
  birds = "starling pigeon hawk",
  map = "priority signals roundabout all_way_stop zip mini_roundabout one two car",
  physics = "cone barrier one",
  walking = "pedestrian one",
  ways = "tram train boat",
}
local WORDS = {
  category = "vehicle driver junction profile tool panel look bird",
  driver = "idm gipps krauss one",
  event = "one two vehicle_started vehicle_arrived step errand",
  extends = "car idm signals street starling pedestrian cone mobil",
  group = "motor bus bicycle",
  groups = "motor bus bicycle",
  id = "one two car idm signals street pedestrian",
  key = "car bus bicycle headway accel paid green",
  kind = "car bus semi bicycle moped one",
  path = "no_such_file one.csv",
  pilot = "homing crashed reckless player one",
  profile = "street avenue one_way single_track footpath parking_street motorway one",
  surface = "building water grass asphalt",
}

local function word(words, number)
  local list = {}
  for each in words:gmatch("%S+") do
    list[#list + 1] = each
  end
  return list[number % #list + 1]
end

local things = { any = { 1 } }
local drawings = {}

local function keep(...)
  for _, value in ipairs({ ... }) do
    if type(value) == "userdata" then
      local class = tostring(value):match("%S+")
      things[class] = things[class] or {}
      table.insert(things[class], 1, value)
    end
    table.insert(things.any, 1, value)
  end
end

local function pick(wanted, owner, name, number)
  if wanted == "boolean" then
    return number % 2 == 1
  elseif wanted == "colour" or name == "colour" then
    return "#3366cc"
  elseif wanted == "string" then
    return word(name == "kind" and KINDS[owner] or WORDS[name] or "one two", number)
  end
  local list = things[wanted] or things.any
  return list[number % #list + 1]
end

local function try(owner, call)
  if owner == "draw" or owner == "sketch" then
    table.insert(drawings, call)
  else
    keep(select(2, pcall(call)))
  end
end

local function set_up(sim)
  local centre, east = map.node(0, 0), map.node(100, 0)
  local west, north = map.node(-90, 0, { edge = true }), map.node(0, 80, { edge = true })
  map.road(west, centre, { profile = "avenue" })
  map.road(centre, east, { profile = "parking_street" })
  map.road(centre, north, { via = { 10, 40 } })
  map.road(map.node(-40, -60), map.node(-40, 60), { profile = "tramway" })
  map.junction(centre, "signals")
  things["byway.Area"] = { map.area({ { 20, 15 }, { 40, 15 }, { 40, 35 } }, { surface = "building", height = 9 }) }
  traffic.flow({ from = north, to = west, per_hour = 900 })
  keep(traffic.spawn({ from = west, to = east }), traffic.spawn({ from = north, to = west, kind = "semi" }))
  keep(byway.physics.place("cone", -60, -12), byway.ecs.spawn(), byway.parking.place({ x = 50, y = 0 }))
  keep(byway.stats.detector({ road = west.roads[1], before_end = 20 }), centre.junction)
  byway.stats.start({ interval = 15 })
  byway.fluid.create("one", { cell = 2, columns = 6, rows = 5 })
  byway.birds.release("one", { kind = "pigeon", count = 3 })
  byway.walking.start({ from = { 30, 8 }, to = { 8, 40 } })
  local junction = centre.junction
  for _, list in ipairs({ map.nodes(), map.roads(), west.roads[1].lanes, junction.turns, junction.arms }) do
    keep(table.unpack(list))
  end
  sim.run(1)
end

local function draw()
  for _, call in ipairs(drawings) do
    pcall(call)
  end
  drawings = {}
end

-- The largest flock takes a quarter of a second a step, and so many seconds under the sanitizers. One step must do.
local function remove_vast_flocks()
  for _, name in ipairs(byway.birds.flocks()) do
    if byway.birds.flock(name).count > 1000 then
      byway.birds.remove(name)
    end
  end
end

local function perform(calls)
  define.component("one", { fields = { paid = 0 } })
  define.widget("fuzz", { draw = draw })
  byway.test("any calls leave a world that runs and is saved", function(sim)
    local is_set_up, why = pcall(set_up, sim)
    assert(is_set_up, ("the stage cannot be set up: %s"):format(why))
    local function pause()
      pcall(sim.run, 0.1)
      pcall(remove_vast_flocks)
      pcall(sim.run, 0.4)
      pcall(sim.frame)
    end
    sim.expect_errors(1000000)
    sim.allow_overlaps()
    pause()
    calls(pause)
    pause()
    local opens, failure = pcall(sim.load, sim.save())
    assert(opens, ("its save does not open again: %s"):format(failure))
    sim.expect_errors((sim.errors()))
  end)
end

local cyclic = {}
for index = 1, 40 do
  cyclic[index] = cyclic
end
cyclic.x = cyclic
local sly = setmetatable({}, {
  __len = function()
    return 3
  end,
  __index = function()
    map.remove(map.roads()[1])
    return 1
  end,
})

return perform, try, pick, keep, cyclic, sly
