-- Worlds that are saved and loaded every few seconds end as those that are left alone.
local MIX =
  { car = 60, van = 8, bus = 4, articulated_bus = 2, lorry = 3, semi = 2, tractor = 2, moped = 12, bicycle = 7 }

local function compare(sim, build, meddle)
  local hashes = {}
  build()
  local beginning = sim.save()
  for pass = 1, 2 do
    sim.load(beginning)
    for round = 1, 30 do
      meddle()
      sim.run(0.3 + round % 7 * 1.3)
      if pass == 1 then
        hashes[round] = sim.hash()
      else
        sim.load(sim.save())
        sim.equal(sim.hash(), hashes[round], "the hash")
      end
    end
  end
end

local function drop_a_prop()
  local vehicles = byway.traffic.vehicles()
  local near = vehicles[math.random(math.max(#vehicles, 1))]
  if near and near.speed > 3 then
    pcall(byway.physics.place, "barrier", near.x - 9 * math.cos(near.heading), near.y - 9 * math.sin(near.heading))
  end
end

for _, world in ipairs({ "grid", "town", "chiangmai", "monaco", "delft" }) do
  byway.test(world .. " with mixed traffic and obstacles", function(sim)
    local is_map = world ~= "grid" and world ~= "town"
    local path = is_map and sim.need(("../../../shared/data/towns/%s.osm.pbf"):format(world)) or world
    sim.allow_overlaps()
    compare(sim, function()
      sim.open(path)
      byway.traffic.keep(is_map and 300 or 120, { mix = MIX })
    end, drop_a_prop)
  end)
end
