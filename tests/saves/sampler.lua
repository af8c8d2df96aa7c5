-- A small world with a little of everything that a save holds.
local define, map, physics, stats, traffic = byway.define, byway.map, byway.physics, byway.stats, byway.traffic

local EDGE = { edge = true }

define.vehicle("sampler:cab", { extends = "car", params = { headway = 1.3 } })
define.component("sampler:fare", { fields = { paid = 0 } })

local lights, ring = map.node(0, 0), map.node(130, 0)
local west, north = map.node(-120, 0, EDGE), map.node(0, 100, EDGE)
local east, south = map.node(230, 20, EDGE), map.node(130, -100, EDGE)
local avenue = map.road(west, lights, { profile = "avenue", name = "Fore Street" })
local link = map.road(lights, ring)
local side = map.road(lights, north, { via = { 15, 50 } })
map.road(ring, east)
map.road(ring, south, { profile = "side_street" })
map.junction(lights, "signals", {
  plan = function(_, state)
    return byway.time() - state.since > 12 and state.phase % #state.phases + 1 or state.phase, 0.5
  end,
})
map.junction(ring, "roundabout")
map.area({ { -60, 15 }, { -30, 15 }, { -30, 35 }, { -60, 35 } }, { surface = "building", height = 9 })
map.describe({ title = "Sampler" })

local mix = { car = 6, ["sampler:cab"] = 2, semi = 1, bicycle = 1 }
traffic.flow({ from = west, to = east, per_hour = 900, mix = mix, name = "eastbound", stop = 100 })
traffic.flow({ from = north, to = south, via = { link }, per_hour = 2500, stop = 45 })
traffic.keep(4)
byway.storage.first = traffic.spawn({ from = { road = avenue, at = 0.9, direction = "backward" }, to = west })
byway.storage.last = traffic.spawn({ from = east, to = north, kind = "bus", start = 60 })
byway.storage.seen = { [lights.junction.turns[1]] = link }
map.ban({ link, side })
byway.routing.set_cost(side, 5)
traffic.park({ road = link, direction = "backward" })
physics.place("cone", -80, -12)
stats.detector({ road = avenue, before_end = 20, name = "loop", wakes = lights })
stats.start({ interval = 15 })
byway.fluid.create("pond", { cell = 2, columns = 6, rows = 5 }, { interval = 1, edges = "open", conserve = true })
byway.fluid.set_emitters("pond", { { x = 3, y = 4, dyes = { 1 }, velocity = { 1, 0 } } })

byway.on("vehicle_started", function(event)
  byway.ecs.set(event.vehicle, "sampler:fare", { paid = math.random(9) })
end)
byway.on("sampler:mishap", function()
  physics.take(traffic.vehicles()[1], "homing")
  map.split(side, 0.6)
  map.change(south.roads[1], { via = { 140, -50 } })
end)
byway.on("sampler:works", function()
  map.junction(ring, "all_way_stop")
  byway.storage.rows = #stats.roads() + #stats.turns() + #stats.trips() + #stats.detectors()[1].passages
end)
byway.on("sampler:ask", function(answer)
  answer.storage = byway.storage
end)
byway.after(39, "sampler:mishap")
byway.after(41, "sampler:works")
