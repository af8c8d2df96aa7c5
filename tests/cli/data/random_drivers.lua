-- Usage: lua5.4 random_drivers.lua SEED COUNT
-- Prints a scenario test in which so many kinds of vehicle each have a random pure function for a driver.
math.randomseed(tonumber(arg[1]))

local function pick(list)
  return list[math.random(#list)]
end

local LEAVES =
  { "me.speed", "me.count", "me.nought", "me.accel", "gap", "lead", "a", "b", "0", "-1", "2", "300", "0.5" }
local NUMBERS = {
  "(N + N)",
  "(N - N)",
  "(N * N)",
  "(N / N)",
  "(N % -3)",
  "(N % (N + 0.0))",
  "(N // -2)",
  "(N // (N + 0.0))",
  "(N ^ 2)",
  "(- N)",
  "(T and N or N)",
  "((T and N) or N)",
  "math.min(N, N)",
  "math.max(N, N, N)",
  "math.abs(N)",
  "math.floor(N)",
  "math.ceil(N)",
  "math.fmod(N, 4)",
  "math.atan(N, N)",
  "helper(N, N)",
  "(maybe(N) or N)",
  "math.max(pair(N))",
}
local TRUTHS =
  { "(N < N)", "(N <= N)", "(N > 3)", "(N >= 0.5)", "(N == N)", "(N ~= 2)", "(not T)", "(T and T)", "(T or T)" }

local function grow(text, depth)
  return (
    text:gsub("[NT]", function(hole)
      if depth == 0 then
        return hole == "N" and pick(LEAVES) or pick({ "me.bold", "(a < 1)", "(gap > b)" })
      end
      return grow(pick(hole == "N" and NUMBERS or TRUTHS), math.random(0, depth - 1))
    end)
  )
end

print([[
local function helper(x, y) if x < y then return y - x end return x * 2 end
local function maybe(x) if x > 1 then return x end return nil end
local function pair(x) return x + 1, -x end
local function bounded(x) return x ~= x and 0.5 or math.atan(x) end
local bodies = {]])
for _ = 1, tonumber(arg[2]) do
  print((grow(
    [[
  function(me, gap, lead)
    local a, b = 1, lead
    a, b = N, N
    if T then a = N elseif T then return bounded(b) else b = N end
    return bounded(N)
  end,]],
    3
  )))
end
print([[
}
byway.test("each is compiled, which holds it to the interpreter's bits", function(sim)
  for index, body in ipairs(bodies) do
    local id = "kind" .. index
    byway.define.driver(id, { params = { count = 3, nought = 0, accel = 1.5, bold = true }, accelerate = body })
    byway.define.vehicle(id, { extends = "car", driver = id })
  end
  for index = 1, #bodies do
    local west, east = byway.map.node(0, 30 * index), byway.map.node(100, 30 * index)
    byway.map.road(west, east)
    byway.traffic.spawn({ kind = "kind" .. index, from = west, to = east })
  end
  sim.run(0.3)
  local count = 0
  for _, report in ipairs(byway.compiled()) do
    sim.equal(report.obstacle, nil)
    count = count + (report.callback == "accelerate" and 1 or 0)
  end
  sim.equal(count, #bodies)
end)]])
