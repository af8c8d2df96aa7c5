-- Usage: lua5.4 random_drivers.lua SEED COUNT
-- Prints a test of so many drivers made at random, with every operation that is compiled. Whole numbers and zeros are
-- common, for there a float differs from Lua's integer.
math.randomseed(math.tointeger(arg[1]))

local LEAVES = { "me.speed", "gap", "lead", "(me.speed - lead)", "me.nought", "me.count", "me.accel", "0", "2", "0.0" }
local SHAPES = {
  "(# + #)",
  "(# - #)",
  "(# * #)",
  "(# * #)",
  "(# / #)",
  "(# // (math.abs(#) + 1))",
  "(# % (math.abs(#) + 1))",
  "(- #)",
  "(- #)",
  "(#) ^ 2",
  "(#) ^ -1",
  "math.min(#, #)",
  "math.max(#, #)",
  "math.abs(#)",
  "math.atan(#, #)",
  "math.sqrt(math.abs(#))",
  "math.floor(math.min(9, math.max(-9, #)))",
  "math.fmod(#, 3)",
  "(# < # and # or #)",
  "(# == # and # or #)",
  "pick(#, #)",
}

local function expression(depth)
  if depth == 0 or math.random(5) == 1 then
    return LEAVES[math.random(#LEAVES)]
  end
  return (SHAPES[math.random(#SHAPES)]:gsub("#", function()
    return expression(depth - 1)
  end))
end

print([[
local function pick(first, second)
  if first > 0 then
    return 1 / (second * first)
  end
  return -second
end

local DRIVERS = {]])
for _ = 1, math.tointeger(arg[2]) do
  print(("  function(me, gap, lead) return %s end,"):format(expression(4)))
end
print([[
}

-- Any answer becomes a gentle one, with its sign and most of its bits.
local function tamed(accelerate)
  return function(me, gap, lead)
    local answer = accelerate(me, gap, lead)
    return answer == answer and math.atan(answer) / 10 - 0.2 or -0.5
  end
end

for index, raw in ipairs(DRIVERS) do
  byway.test("driver " .. index, function(sim)
    local accelerate = tamed(raw)
    local params = { accel = 1.5, nought = 0, count = -3 }
    byway.define.driver("trial", { params = params, accelerate = accelerate })
    byway.define.vehicle("trial", { extends = "car", driver = "trial" })
    local west, east = byway.map.node(0, 0), byway.map.node(500, 0)
    byway.map.road(west, east)
    local car = byway.traffic.spawn({ kind = "trial", from = west, to = east })
    sim.run(0.1)
    local expected = accelerate(car.driver, 1e4, car.speed)
    sim.run(0.1)
    sim.equal(car.acceleration, expected)
    sim.equal(byway.compiled()[1].obstacle, nil)
  end)
end]])
