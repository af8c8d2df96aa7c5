-- What the scenario tests have in common.
local traffic = byway.traffic

local watch = {}

watch.POINTS = { "east", "north", "west", "south" }

-- One vehicle across a crossroads from study.layouts.
function watch.send(cross, from, to, start, kind)
  return traffic.spawn({ from = cross.ends[from], to = cross.ends[to], start = start, kind = kind })
end

function watch.stream(cross, from, to, per_hour, stop)
  return traffic.flow({ from = cross.ends[from], to = cross.ends[to], per_hour = per_hour, stop = stop, even = true })
end

-- Runs until the streets are empty, and fails unless everybody got where they were going.
function watch.drain(sim, seconds)
  sim.run(1)
  sim.run_until(function()
    local totals = traffic.totals()
    return totals.on_road + totals.waiting == 0
  end, seconds)
  local totals = traffic.totals()
  assert(totals.arrived > 0 and totals.arrived == totals.spawned, "not everybody arrived")
  return totals
end

-- Runs until a vehicle has arrived, and gives the lowest speed that it fell to.
function watch.slowest(sim, vehicle, seconds)
  local slowest = math.huge
  sim.run_until(function()
    slowest = vehicle.state == "driving" and math.min(slowest, vehicle.speed) or slowest
    return vehicle.arrived
  end, seconds)
  return slowest
end

function watch.until_standing(sim, vehicle, seconds)
  return sim.run_until(function()
    return vehicle.standing > 1
  end, seconds)
end

-- Fails unless the first vehicle gets through while the second slows for it.
function watch.goes_first(sim, first, second)
  watch.drain(sim, 120)
  assert(first.delay < 1, ("the one with priority lost %.1f s"):format(first.delay))
  assert(second.delay > first.delay + 1, "the other did not give way")
end

-- The first turn between the two arms of a crossroads.
function watch.turn(cross, from, to)
  for _, turn in ipairs(cross.centre.junction.turns) do
    if turn.from.road == cross.roads[from] and turn.to.road == cross.roads[to] then
      return turn
    end
  end
  error(("there is no turn from %s to %s"):format(from, to))
end

-- Takes away the differences between drivers, for tests that compare with a formula.
function watch.clones()
  for _, id in ipairs({ "idm", "gipps", "krauss" }) do
    local driver = byway.definition("driver", id)
    driver.vary = nil
    byway.define.driver(id, driver)
  end
end

-- A straight road eastwards from the origin, and its two ends.
function watch.straight(length, options)
  local from, to = byway.map.node(0, 0, { edge = true }), byway.map.node(length, 0, { edge = true })
  return byway.map.road(from, to, options), from, to
end

-- Fails unless the function raises an error with this text in it.
function watch.refused(text, action, ...)
  local passed, message = pcall(action, ...)
  assert(not passed, "no error was raised")
  assert(message:find(text, 1, true), message)
  return message
end

-- Each mistake is a function and its arguments, under a part of its error. None may change the world.
function watch.all_refused(sim, mistakes)
  local hash = sim.hash()
  for text, mistake in pairs(mistakes) do
    watch.refused(text, table.unpack(mistake))
  end
  sim.equal(sim.hash(), hash)
end

-- Fails unless the world, saved now, goes on for so long just as it does unsaved. Gives the save.
function watch.resumes_exactly(sim, seconds)
  local save = sim.save()
  sim.run(seconds)
  local hash = sim.hash()
  sim.load(save)
  sim.run(seconds)
  sim.equal(sim.hash(), hash, "the hash after loading")
  return save
end

return watch
