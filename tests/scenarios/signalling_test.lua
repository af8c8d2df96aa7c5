-- What the core offers a rule that switches its turns.
local layouts = require("study.layouts")
local watch = require("watch")

-- A crossroads whose turns are all closed, and whose rule then calls `act` in each update.
local function closed_cross(act)
  byway.define.junction("trial", {
    prepare = function(junction)
      junction:set_aspects(("r"):rep(#junction.turns))
    end,
    update = act,
  })
  watch.clones()
  return layouts.cross({ rule = "trial", length = 150 })
end

local function mask_from(cross, side)
  local letters = {}
  for index, turn in ipairs(cross.centre.junction.turns) do
    letters[index] = turn.from == watch.turn(cross, side, "north").from and "1" or "0"
  end
  return table.concat(letters)
end

local function distance_to_line(cross, vehicle)
  for _, coming in ipairs(cross.centre.junction:approaching(math.huge)) do
    if coming.vehicle == vehicle then
      return coming.distance
    end
  end
end

byway.test("each letter sets its turn's aspect, and a dash leaves it", function(sim)
  local junction = closed_cross().centre.junction
  local turns = junction.turns
  junction:set_aspects("GyrG" .. ("-"):rep(#turns - 4))
  junction:set_aspects("---" .. ("y"):rep(#turns - 3))
  sim.equal({ turns[1].aspect, turns[2].aspect, turns[3].aspect }, { "open", "closing", "closed" })
  sim.equal({ turns[4].aspect, turns[#turns].aspect }, { "closing", "closing" })
end)

byway.test("a mask counts the traffic of its turns within the range", function(sim)
  local cross = closed_cross()
  for start = 0, 6, 3 do
    watch.send(cross, "west", "east", start)
  end
  watch.send(cross, "south", "north")
  sim.run(40)
  local junction, west = cross.centre.junction, mask_from(cross, "west")
  sim.equal(junction:demand(west), 3)
  sim.equal(junction:demand(west, 8), 1)
  sim.equal(junction:demand(("1"):rep(#west)), 4)
  sim.equal(junction:demand(mask_from(cross, "east")), 0)
end)

-- The time of the first update that comes early, after the rule has awaited what `await` asks for.
local function woken_at(sim, await, send)
  local cross, woken
  cross = closed_cross(function(junction)
    if byway.time() == 0 then
      await(junction, cross)
    else
      woken = woken or byway.time()
    end
    return 50
  end)
  local vehicle = send(cross)
  sim.run_until(function()
    return woken
  end, 51)
  return woken, distance_to_line(cross, vehicle)
end

local function from_west(cross)
  return watch.send(cross, "west", "east")
end

byway.test("an awaited car wakes the rule within half a second of coming in range", function(sim)
  local _, distance = woken_at(sim, function(junction, cross)
    junction:await(mask_from(cross, "west"), 60)
  end, from_west)
  assert(distance <= 60 and distance > 60 - 0.6 * 50 / 3.6, distance)
end)

byway.test("it does not before the delay is over", function(sim)
  local time = woken_at(sim, function(junction, cross)
    junction:await(mask_from(cross, "west"), 60, nil, nil, 30)
  end, from_west)
  sim.near(time, 30, 0.01)
end)

byway.test("nor while those that it must not cut off keep coming", function(sim)
  local time = woken_at(sim, function(junction, cross)
    junction:await(mask_from(cross, "west"), 20, mask_from(cross, "south"), 100)
  end, function(cross)
    watch.send(cross, "south", "north")
    return from_west(cross)
  end)
  sim.near(time, 50, 0.01)
end)

byway.test("a mask of the wrong length or letters is refused", function()
  local junction = closed_cross().centre.junction
  local all = ("1"):rep(#junction.turns)
  watch.refused("for each of the 12 turns", junction.set_aspects, junction, "Gr")
  watch.refused("one of 'Gyr-'", junction.set_aspects, junction, all)
  watch.refused("one of '01'", junction.demand, junction, all:gsub("1", "G"), 10)
  watch.refused("a range must be 0 or more", junction.await, junction, all, -1)
  watch.refused("the delay must be", junction.await, junction, all, 1, nil, nil, 0 / 0)
end)

byway.test("a mod's `admit` is asked where the stock one is spared", function(sim)
  for _, kind in ipairs({ "priority", "signals" }) do
    byway.define.junction(kind, {
      extends = kind,
      admit = function()
        return false
      end,
    })
  end
  local first = layouts.cross({ rule = "priority", length = 150 })
  local car = watch.send(first, "west", "east")
  sim.run(30)
  sim.equal(car.reason, "rule")
  byway.map.junction(first.centre, "signals")
  sim.run(90)
  assert(not car.arrived)
end)
