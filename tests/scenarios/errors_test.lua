local layouts = require("study.layouts")
local watch = require("watch")

local define = byway.define

local function fail()
  error("a slip of the pen")
end

-- One error is reported, with its place, and all the traffic gets through.
local function drives_on(sim, rule)
  sim.expect_errors(1)
  layouts.feed(layouts.cross({ rule = rule, main = "avenue", length = 150 }), { west = 600, south = 400 }, 0.2, 90)
  sim.run(90)
  watch.drain(sim, 120)
  assert(select(2, sim.errors()):find("errors_test.lua:7: a slip of the pen", 1, true))
end

for _, callback in ipairs({ "build", "prepare", "yields", "update", "admit" }) do
  byway.test(("a junction's %s that fails is switched off, and the town drives on"):format(callback), function(sim)
    define.junction("faulty", { [callback] = fail })
    drives_on(sim, "faulty")
  end)
end

for _, callback in ipairs({ "accelerate", "vary" }) do
  byway.test(("a driver's %s that fails is switched off, and the town drives on"):format(callback), function(sim)
    define.driver("idm", { extends = "idm", [callback] = fail })
    drives_on(sim, "signals")
  end)
end

byway.test("a lane choice that fails is switched off, and drivers still reach their lanes", function(sim)
  define.lane_choice("mobil", { change = fail })
  drives_on(sim, "signals")
end)

byway.test("signals whose plan fails do not stay red", function(sim)
  define.junction("signals", { extends = "signals", params = { plan = fail } })
  drives_on(sim, "signals")
end)

byway.test("a definition that is refused leaves the former one, and a world that can be saved", function(sim)
  local mistakes = {
    { "vehicle", "car", { wheelbase = 9 } },
    { "vehicle", "car", { trailers = { { length = 2, width = 2, rear_overhang = 3, hitch = -1, drawbar = 3 } } } },
    { "bird", "pigeon", { call = "absent" } },
    { "walker", "pedestrian", { look = "absent" } },
    { "prop", "cone", { look = "absent" } },
    { "surface", "asphalt", { material = "absent" } },
    { "lane", "motor", { surface = "absent" } },
    { "profile", "street", { lanes = { { use = "absent" } } } },
  }
  for _, mistake in ipairs(mistakes) do
    local category, id, change = table.unpack(mistake)
    local key = next(change)
    local before = byway.definition(category, id)[key]
    change.extends = id
    assert(not pcall(define[category], id, change), category)
    sim.equal(byway.definition(category, id)[key], before)
  end
  layouts.feed(layouts.cross({ rule = "priority" }), { west = 600 }, 0.2, 5)
  sim.run(5)
  sim.load(sim.save())
end)
