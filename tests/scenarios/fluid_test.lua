local watch = require("watch")

local fluid = byway.fluid

local SMALL = { cell = 1, columns = 16, rows = 8 }
local PLAYGROUND = { settings = { scene = "empty", rows = 36 } }

byway.test("a fluid steps with the world at its interval, and is read from the north-west", function(sim)
  fluid.create("tank", SMALL, { interval = 0.5, edges = "periodic", wind = { 2, 0 } })
  fluid.release("tank", 2.5, 5.5, 3)
  sim.run(2.4)
  local values, grid = fluid.read("tank", 1)
  sim.equal(grid, { x = 0, y = 0, cell = 1, columns = 16, rows = 8, dyes = 1 })
  sim.equal(values[2 * 16 + 7], math.max(table.unpack(values)))
  sim.equal(values[2 * 16 + 7], fluid.sample("tank", 1, 6.5, 5.5))
  sim.near(fluid.account("tank", 1).present, 3, 1e-5)
end)

byway.test("a fluid that runs on GL is saved, but is no part of the hash", function(sim)
  fluid.create("tank", SMALL, { backend = "gl" })
  local hash = sim.hash()
  fluid.release("tank", 4, 4, 2)
  sim.equal(sim.hash(), hash)
  sim.load(sim.save())
  sim.near(fluid.account("tank", 1).present, 2, 1e-5)
end)

byway.test("mistakes are named, and change nothing", function(sim)
  fluid.create("tank", SMALL)
  watch.all_refused(sim, {
    ["did you mean 'tank'"] = { fluid.clear, "tnak" },
    ["must both be periodic"] = { fluid.tune, "tank", { viscosity = 1, west = "periodic" } },
    ["an edge must be wall, slippery, open or periodic"] = { fluid.tune, "tank", { edges = "soft" } },
    ["'interval' must be 0, or at least"] = { fluid.tune, "tank", { interval = 0.001 } },
    ["'wind' must be at most"] = { fluid.tune, "tank", { wind = { 1e9, 0 } } },
    ["cells in all"] = { fluid.create, "tank", { cell = 1, columns = 2048, rows = 2048 } },
    ["'tank' has 1"] = { fluid.sample, "tank", 2, 0, 0 },
    ["'tank' carries 1"] = { fluid.splat, "tank", { x = 1, y = 1, dyes = { 1, 2 } } },
    ["must be a number from 0"] = { fluid.release, "tank", 1, 1, 0 / 0 },
    ["at most 32 cells"] = { fluid.set_emitters, "tank", { { x = 1, y = 1 }, { x = 1, y = 1, radius = 99 } } },
  })
end)

byway.test("the playground's brushes stir, dye, build and emit", function(sim)
  sim.open("fluid")
  sim.frame()
  sim.drag({ -10, -10 }, { 10, -10 })
  sim.above(fluid.sample("playground", "u", 5, -10), 5)
  sim.click("Clear")
  sim.equal({ fluid.sample("playground", "u", 5, -10), fluid.account("playground", 1).present }, { 0, 0 })
  sim.click("Walls")
  sim.drag({ 0, -10 }, { 0, 10 })
  sim.click("Rub out")
  sim.click({ 0, 9 })
  sim.equal({ fluid.sample("playground", "solid", 0, -5), fluid.sample("playground", "solid", 0, 9) }, { 1, 0 })
  sim.click("Emitters")
  sim.drag({ 12, -15 }, { 12, -5 })
  sim.run(1)
  sim.above(fluid.sample("playground", "v", 12, -13), 3)
  sim.above(fluid.sample("playground", 1, 12, -13), 0.1)
  sim.click({ 12, -15 })
  sim.equal(fluid.emitters("playground"), {})
end, PLAYGROUND)

byway.test("the playground's panel tunes the fluid, and shows each view and scene", function(sim)
  sim.open("fluid")
  sim.click({ "Viscosity", 0.5 })
  sim.equal(fluid.params("playground").viscosity, 5)
  for view, unit in pairs({ Velocity = "30 m/s", Pressure = "200 m²/s²", Curl = "anticlockwise" }) do
    sim.click(view)
    assert(sim.sees(unit), view)
  end
  sim.click("Physics")
  sim.click("Solver")
  sim.click("Jacobi")
  sim.click({ "Passes", 1 })
  sim.equal({ fluid.params("playground").solver, fluid.params("playground").passes }, { "jacobi", 200 })
  for _, scene in ipairs({ "Jets", "Wind tunnel", "Smoke", "Cavity" }) do
    sim.click("Scene")
    sim.click(scene)
    sim.run(1)
    sim.above(fluid.account("playground", 1).present, 1, scene)
  end
end, PLAYGROUND)
