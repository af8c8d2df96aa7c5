-- The ground's cover: paint, verges, wear, imports, and the tool in the window.
local define, geo, ground, map = byway.define, byway.geo, byway.ground, byway.map
local physics, traffic = byway.physics, byway.traffic

local ROUNDING = 1 / 255
local LAKE_AND_WOOD = { { value = 11, water = 1 }, { from = 40, to = 49, scrub = 0.8, earth = 0.2 } }

local function layer_at(x, y)
  return (select(2, ground.at(x, y)))
end

local function street(options)
  local west, east = map.node(0, 0, { edge = true }), map.node(200, 0, { edge = true })
  return map.road(west, east, options), west, east
end

byway.test("coats of paint blend, and their weights sum to one", function(sim)
  ground.paint({ { -20, 0 }, { 20, 0 } }, { layer = "scrub", width = 10 })
  ground.paint({ { 0, -20 }, { 0, 20 } }, { layer = "earth", width = 10, strength = 0.4 })
  sim.equal(ground.at(0, 0), { grass = 0, scrub = 0.6, earth = 0.4, water = 0 })
  sim.equal(ground.at(0, 15), { grass = 0.6, scrub = 0, earth = 0.4, water = 0 })
  ground.paint({ { 3, 3 } }, { layer = "water", width = 15, softness = 1 })
  for x = -15, 15, 0.5 do
    local weights = ground.at(x, x / 2)
    sim.near(weights.grass + weights.scrub + weights.earth + weights.water, 1, 1e-9)
  end
  ground.paint({ { 0, 0 } }, { layer = "none", width = 100 })
  sim.equal(ground.at(0, 0).grass, 1)
end)

byway.test("a stroke is no stronger where it crosses itself, and is undone as one", function(sim)
  local before = sim.hash()
  ground.paint({ { 0, 0 }, { 30, 0 } }, { layer = "earth", strength = 0.4 })
  ground.paint({ { 30, 0 }, { 10, 0 }, { 10, 50 } }, { layer = "earth", strength = 0.4, continues = true })
  sim.equal({ ground.at(20, 0).earth, ground.at(10, 40).earth }, { 0.4, 0.4 })
  local after = sim.hash()
  assert(after ~= before)
  sim.equal({ ground.undo(), sim.hash(), ground.undo() }, { "Paint the ground", before })
  sim.equal({ ground.redo(), sim.hash() }, { "Paint the ground", after })
end)

byway.test("a stroke that is too large, or off the map, changes nothing", function(sim)
  local before = sim.hash()
  sim.fails(function()
    ground.paint({ { -9e5, 0 }, { 9e5, 9e5 } }, { layer = "earth", width = 500 })
  end, "square kilometres")
  sim.fails(function()
    ground.paint({ { 0, 0 }, { 1.5e6, 0 } }, { layer = "earth" })
  end, "origin")
  sim.fails(function()
    ground.paint({ { 0, 0 } }, { layer = "eart" })
  end, "earth")
  sim.equal({ sim.hash(), ground.history() }, { before })
end)

byway.test("a road on the ground has verges, which go when it does", function(sim)
  local road = street()
  local edge = road.width / 2
  sim.equal({ layer_at(100, edge + 1), layer_at(100, -edge - 1) }, { "scrub", "scrub" })
  sim.equal({ ground.at(100, 0).grass, ground.at(100, edge + 5).grass }, { 1, 1 })
  ground.configure({ verge = 10 })
  sim.equal(layer_at(100, edge + 5), "scrub")
  map.change(road, { level = 1 })
  sim.equal(ground.at(100, edge + 1).grass, 1)
end)

byway.test("treading wears grass to earth, and it grows back", function(sim)
  ground.configure({ regrowth = 100 })
  local before = sim.hash()
  ground.paint({ { 30, 0 } }, { layer = "water" })
  for walker = 1, 25 do
    ground.tread(0, 0.25, 40, 0.25)
    sim.near(ground.at(10, 0.25).earth, walker * 0.04, ROUNDING)
  end
  sim.equal({ ground.at(10, 1).earth, ground.at(30, 0.25).water }, { 0, 1 })
  assert(sim.hash() ~= before)
  sim.run(50)
  sim.near(ground.wear(10, 0.25), 0.5, 0.051)
  sim.run(55)
  sim.equal(ground.at(10, 0.25).grass, 1)
end)

local function wear_across(x)
  local sum = 0
  for y = -60, 60, 0.5 do
    sum = sum + ground.wear(x, y)
  end
  return sum
end

byway.test("a pedestrian wears a path, and a bicycle on its road does not", function(sim)
  define.vehicle("pedestrian", { extends = "bicycle", top_speed = 5 })
  ground.configure({ regrowth = math.huge })
  local _, west, east = street()
  traffic.spawn({ kind = "bicycle", from = west, to = east })
  sim.run(20)
  sim.equal(wear_across(40), 0)
  traffic.spawn({ kind = "pedestrian", from = west, to = east })
  sim.run(20)
  sim.near(wear_across(40), 0.04, 0.001)
end)

byway.test("walkers wear a path across the grass to the pavement, and none along it", function(sim)
  ground.configure({ regrowth = math.huge })
  map.road(map.node(-30, 0), map.node(30, 0))
  for _ = 1, 5 do
    assert(byway.walking.start({ from = { 0, 25 }, to = { 20, 4.2 } }))
    sim.run(4)
  end
  sim.run(30)
  local across = 0
  for x = -5, 5, 0.5 do
    across = across + ground.wear(x, 15)
  end
  sim.near(across, 5 * 0.04, 0.02)
  sim.equal({ byway.walking.count(), wear_across(10) }, { 0, 0 })
end)

byway.test("a free car leaves two ruts, but only off the road", function(sim)
  ground.configure({ regrowth = math.huge })
  local west, east = map.node(0, 0, { edge = true }), map.node(60, 0, { edge = true })
  map.road(west, east)
  local car = traffic.spawn({ from = west, to = east, speed = 12 })
  sim.run(1)
  physics.take(car)
  physics.control(car, { throttle = 0.2 })
  sim.run(8)
  local _, y = car.x, car.y
  sim.equal(wear_across(40), 0)
  sim.near(wear_across(80), 2 * physics.body(car).mass / 5000, 0.01)
  assert(ground.wear(80, y) == 0 and ground.wear(80, y + 0.75) > 0 and ground.wear(80, y - 0.75) > 0)
end)

byway.test("a raster becomes the ground beneath the paint, and can be undone", function(sim)
  ground.paint({ { -20, 20 } }, { layer = "earth" })
  sim.equal({ ground.import("data/cover.asc", { classes = LAKE_AND_WOOD }) }, { -40, -30, 40, 30 })
  sim.equal(ground.at(20, 10), { grass = 0, scrub = 0.8, earth = 0.2, water = 0 })
  sim.equal(
    { layer_at(-30, 10), layer_at(-20, 20), layer_at(-30, -20), layer_at(50, 10) },
    { "water", "earth", "grass", "grass" }
  )
  ground.import("data/cover.asc", { classes = LAKE_AND_WOOD, area = { 100, 0, 108, 3 } })
  sim.equal({ layer_at(-30, 10), layer_at(101, 2), layer_at(107, 2) }, { "grass", "water", "scrub" })
  sim.equal({ ground.undo(), layer_at(-30, 10) }, { "Import the ground", "water" })
  sim.fails(function()
    ground.import("data/counts.csv", { classes = LAKE_AND_WOOD })
  end, "not a PNG")
end)

byway.test("the ground is saved, and a rewind paints it again", function(sim)
  ground.import("data/cover.asc", { classes = LAKE_AND_WOOD })
  sim.record()
  sim.run(3)
  sim.equal(ground.undo(), nil, "what the world began with")
  ground.paint({ { 0, 0 }, { 9, 9 } }, { layer = "earth", line = "wu" })
  sim.run(9)
  ground.paint({ { 50, 50 } }, { layer = "water" })
  ground.tread(-50, 0, -70, 9, 0.7)
  sim.run(2)
  ground.undo()
  ground.undo()
  ground.redo()
  sim.run(7)
  local hash, weights = sim.hash(), ground.at(5, 5)
  for _, time in ipairs({ 1, 11 }) do
    sim.rewind(time)
    sim.run(21 - time)
    sim.equal(sim.hash(), hash)
  end
  sim.load(sim.save())
  sim.equal({ sim.hash(), (ground.at(5, 5)), ground.undo() }, { hash, weights })
end)

byway.test("a grid of numbers gives polygons by bands", function(sim)
  local values = { 7, 8, 9, false, 7, 1, 9, 2, 7, 8, 9, 2 }
  local grid = { x = 100, y = 0, cell = 10, columns = 4, rows = 3 }
  local polygons = geo.polygons(values, grid, { 5 })
  sim.equal(#polygons, 3)
  sim.equal(polygons[2], {
    value = 1,
    outline = { { 100, 30 }, { 100, 0 }, { 130, 0 }, { 130, 30 } },
    holes = { { { 110, 20 }, { 120, 20 }, { 120, 10 }, { 110, 10 } } },
  })
  sim.equal(#geo.polygons(values, grid), 6)
  sim.fails(function()
    geo.polygons({ 1 }, grid)
  end, "needs 12 values")
end)

byway.test("the brush and the line tool paint, and share one undo with the roads", function(sim)
  sim.run(0.1)
  sim.press("u")
  sim.drag({ 0, 30 }, { 30, 30 })
  local road = map.edit("A street", street)
  sim.click("Line")
  sim.click("Water")
  sim.click({ 0, 50 })
  sim.click({ 30, 50 })
  sim.click({ 30, 70 })
  local function state()
    return { layer_at(15, 30), road.exists, layer_at(15, 50), layer_at(30, 60) }
  end
  local states = {
    { "grass", false, "grass", "grass" },
    { "earth", false, "grass", "grass" },
    { "earth", true, "grass", "grass" },
    { "earth", true, "water", "grass" },
    { "earth", true, "water", "water" },
  }
  for step = 5, 2, -1 do
    sim.equal(state(), states[step])
    sim.press("ctrl+z")
  end
  for step = 1, 5 do
    sim.equal(state(), states[step])
    sim.press("ctrl+y")
  end
end)

byway.test("a dropped raster is offered with its classes guessed", function(sim)
  sim.frame()
  byway.view.look_at(0, 0, 300)
  sim.drop(sim.need("data/cover.asc"))
  assert(sim.sees("Trees") and sim.sees("Water") and sim.sees("Bare"))
  sim.click("Import")
  sim.equal({ layer_at(-30, 10), layer_at(30, 10), layer_at(-30, -20) }, { "water", "scrub", "earth" })
end)
