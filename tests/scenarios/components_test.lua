-- A script's own components, tags, queries and systems.
local define, ecs, map, traffic = byway.define, byway.ecs, byway.map, byway.traffic

define.component("load", { fields = { tonnes = 1, stops = {}, owner = false } })
define.component("urgent")

byway.test("a component has its defaults, of which no two things share a table", function(sim)
  local one, other = ecs.spawn(), ecs.spawn()
  table.insert(ecs.set(one, "load").stops, "mill")
  sim.equal(ecs.set(other, "load", { tonnes = 5, owner = one }), { tonnes = 5, stops = {}, owner = one })
  sim.equal(ecs.set(one, "load", { tonnes = 2 }), { tonnes = 2, stops = { "mill" }, owner = false })
  define.component("load", { fields = { tonnes = 1, stops = {}, owner = false, sealed = true } })
  sim.equal(ecs.get(one, "load").sealed, true)
  ecs.remove(one, "load")
  sim.equal({ ecs.has(one, "load"), ecs.has(other, "load") }, { false, true })
end)

byway.test("queries give what a search of everything gives, in order", function(sim)
  local things, expected = {}, {}
  for index = 1, 60 do
    things[index] = ecs.spawn()
  end
  for _ = 1, 200 do
    local change = math.random() < 0.6 and ecs.set or ecs.remove
    change(things[math.random(#things)], math.random() < 0.5 and "load" or "urgent")
  end
  for _, thing in ipairs(things) do
    expected[#expected + 1] = ecs.has(thing, "load") and not ecs.has(thing, "urgent") and thing or nil
  end
  sim.above(#expected, 5)
  sim.equal(ecs.query("load", "urgent"), expected)
end)

byway.test("a vehicle keeps its components for the handlers of its end, and then loses them", function(sim)
  local west, east = map.node(0, 0), map.node(200, 0)
  local road = map.road(west, east)
  local lorry, delivered = traffic.spawn({ from = west, to = east }), 0
  ecs.set(lorry, "load", { tonnes = 7 })
  ecs.set(road, "load")
  byway.on("vehicle_finished", function(event)
    delivered = ecs.get(event.vehicle, "load").tonnes
  end)
  sim.equal(ecs.query({ "vehicle", "load" }), { lorry })
  sim.run(40)
  sim.equal({ delivered, ecs.has(lorry, "load"), ecs.exists(lorry), lorry.arrived }, { 7, false, false, true })
  sim.equal(ecs.query("load"), { road })
end)

byway.test("a thing that is gone leaves queries at once, and its handle is refused by name", function(sim)
  local road, entity = map.road(map.node(0, 0), map.node(200, 0)), ecs.spawn()
  ecs.set(road, "urgent")
  ecs.set(entity, "urgent")
  map.remove(road)
  ecs.destroy(entity)
  sim.equal(ecs.query("urgent"), {})
  for _, thing in ipairs({ road, entity }) do
    assert(select(2, pcall(ecs.set, thing, "urgent")):find("%(thing: this byway.%a+ no longer exists%)"))
  end
end)

byway.test("an undo brings a road back with its components", function(sim)
  local road = map.road(map.node(0, 0), map.node(200, 0))
  ecs.set(road, "urgent")
  sim.run(1)
  map.remove(road)
  sim.run(20)
  sim.equal(ecs.query("urgent"), {})
  map.undo()
  sim.equal(ecs.query("urgent"), { road })
end)

byway.test(
  "a system is given each thing with its values, and skips one that an earlier call has destroyed",
  function(sim)
    local first, second, third, log = ecs.spawn(), ecs.spawn(), ecs.spawn(), {}
    for tonnes, thing in ipairs({ first, second, third }) do
      ecs.set(thing, "load", { tonnes = tonnes })
    end
    define.system("weigh", { query = { "load" }, run = error })
    define.system("weigh", {
      extends = "weigh",
      every = 2,
      run = function(_, load)
        table.insert(log, load.tonnes)
        if ecs.exists(second) then
          ecs.destroy(second)
        end
      end,
    })
    sim.run(4)
    sim.equal(log, { 1, 3, 1, 3 })
  end
)

byway.test("mistakes with components say what was meant", function()
  local thing = ecs.spawn()
  for text, mistake in pairs({
    ["did you mean 'load'?"] = { ecs.get, thing, "lode" },
    ["did you mean 'tonnes'?"] = { ecs.set, thing, "load", { tones = 1 } },
    ["'tonnes' must be a number, not a string"] = { ecs.set, thing, "load", { tonnes = "1" } },
    ["a tag has no fields"] = { ecs.set, thing, "urgent", {} },
    ["thing: a handle expected, got table"] = { ecs.set, {}, "urgent" },
    ["nothing is both a road and a node"] = { ecs.query, { "road", "node" } },
    ["did you mean 'urgent'?"] = { define.system, "x", { query = { "urgnt" }, run = print } },
  }) do
    local _, message = pcall(table.unpack(mistake))
    assert(message:find(text, 1, true), message)
  end
end)
