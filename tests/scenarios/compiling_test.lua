-- The expected values come from calling each function in Lua, as a script may.
local define, map, traffic = byway.define, byway.map, byway.traffic

local STEP = 0.1
local PARAMS = { accel = 1.5, brake = 2, nought = 0, count = 3, bold = true, style = "calm" }

local function lone_car(accelerate, params)
  define.driver("trial", { params = params or PARAMS, accelerate = accelerate })
  define.vehicle("trial", { extends = "car", driver = "trial" })
  local west, east = map.node(0, 0), map.node(3000, 0)
  map.road(west, east, { speed = 30 })
  return traffic.spawn({ kind = "trial", from = west, to = east })
end

local function obstacle()
  for _, report in ipairs(byway.compiled()) do
    if report.kind == "trial" and report.callback == "accelerate" then
      return report.obstacle or false
    end
  end
  error("the driver was never asked")
end

local function expect_same_steps(sim, car, accelerate, steps)
  for _ = 1, steps do
    local expected = accelerate(car.driver, 1e4, car.speed)
    sim.run(STEP)
    sim.equal(car.acceleration, expected)
  end
end

local function slowing(me)
  return -me.speed / 100
end

local function two_values(x)
  return x / 200, -x / 100
end

local LIMITS = { 4, 9, fast = { speed = 12 } }

local PURE = {
  {
    "arithmetic",
    function(me, gap, lead)
      return (me.accel - 2) * (me.speed + 1) / 50
        - lead ^ 2 / gap
        - me.speed ^ 1.5 / 900
        - (me.speed % 0.7 + me.speed % -3) / 99
    end,
  },
  {
    "math",
    function(me)
      local wave = math.sin(me.speed) + math.cos(me.speed) + math.atan(me.speed) + math.atan(1, me.speed)
      local steps = math.floor(me.speed) - math.ceil(me.speed) + math.fmod(me.speed, 2) + math.abs(-me.count)
      return -math.max(0.1, wave / 9, steps / 9) * math.min(math.exp(-1), math.log(2 + me.speed), math.sqrt(math.pi))
    end,
  },
  {
    "infinities",
    function(me, gap)
      return math.max(-math.huge, -math.min(math.huge, me.speed / gap))
    end,
  },
  {
    "branches",
    function(me, gap)
      local wish = -0.1
      if me.speed > LIMITS.fast.speed and gap > 5 and not me.missing then
        wish = -3
      elseif me.speed >= LIMITS[2] or me.style == "wild" then
        return me.bold and -1.5 or -0.5
      end
      local is_slow = me.speed < 2
      local excess = me.speed > 6 and me.speed - 6
      wish = wish - (excess or 0.25) / 100
      return is_slow and 0.5 or wish * (me.missing or 2)
    end,
  },
  {
    "helper functions",
    function(me)
      local up, down = two_values(me.speed)
      return math.min(slowing(me), up) + math.min(up + down, two_values(me.speed))
    end,
  },
  {
    "an integer's zero",
    function(me)
      return 1 / (me.nought * -me.count) > 0 and -0.25 or -0.75
    end,
  },
  {
    "a stock driver",
    function(me, gap, lead)
      return math.min(LIMITS.idm(me, gap, lead), 0) - 0.5
    end,
    { accel = 1.5, brake = 2, headway = 1, min_gap = 2 },
  },
}
LIMITS.idm = byway.definition("driver", "idm").accelerate

for _, case in ipairs(PURE) do
  byway.test(("a driver with %s is compiled, and gives the same bits"):format(case[1]), function(sim)
    local car = lone_car(case[2], case[3])
    sim.run(1)
    expect_same_steps(sim, car, case[2], 60)
    sim.equal(obstacle(), false)
  end)
end

local calls = 0
local IMPURE = {
  {
    "has a loop",
    function(me)
      local wish = 0
      while wish < me.speed / 100 do
        wish = wish + 0.1
      end
      return -wish
    end,
  },
  {
    "changes something other than a local",
    function()
      calls = calls + 1
      return -0.1
    end,
  },
  {
    "calls a function that is not arithmetic",
    function()
      return -0.1 - 0 * math.random()
    end,
  },
  {
    "makes a table",
    function()
      return ({ -0.1 })[1]
    end,
  },
}

for _, case in ipairs(IMPURE) do
  byway.test(("a driver that %s is interpreted, and its line is named"):format(case[1]), function(sim)
    local car = lone_car(case[2])
    sim.run(1)
    expect_same_steps(sim, car, case[2], 5)
    assert(obstacle():find("compiling_test.lua:%d+ " .. case[1]), obstacle())
  end)
end

byway.test("a compiled driver follows changes to its upvalues, its tables, its helpers and its params", function(sim)
  local factor, shared, helper = 1, { offset = 0.1 }, slowing
  local function accelerate(me)
    return factor * helper(me) - shared.offset - me.accel / 100
  end
  local car = lone_car(accelerate)
  sim.run(1)
  local changes = {
    function()
      factor = 2.5
    end,
    function()
      shared.offset = 0.2
    end,
    function()
      shared = { offset = 0.3 }
    end,
    function()
      helper = function()
        return -0.01
      end
    end,
    function()
      car:tune({ accel = 3 })
    end,
  }
  for _, change in ipairs(changes) do
    change()
    expect_same_steps(sim, car, accelerate, 3)
    sim.equal(obstacle(), false)
  end
end)

byway.test("the stock drivers, lane choices and passing are all compiled", function(sim)
  local west, east = map.node(0, 0), map.node(900, 0)
  map.road(west, east, { profile = "avenue" })
  traffic.flow({ from = west, to = east, per_hour = 2500, mix = { car = 3, tractor = 1, moped = 1, bicycle = 1 } })
  sim.run(60)
  local seen = {}
  for _, report in ipairs(byway.compiled()) do
    sim.equal(report.obstacle, nil)
    seen[report.callback] = true
  end
  assert(seen.accelerate and seen.change and seen.place)
end)
