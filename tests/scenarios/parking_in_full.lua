-- Random edits under cars that keep parking. Too long for every run: tests/soak/parking.sh runs it.
local editing = require("editing")

local map, traffic, parking = byway.map, byway.traffic, byway.parking

local CARS, EDITS = 60, 150

local function send_somewhere(car)
  local spot = parking.any(math.random())
  return spot and parking.send(car, spot.x, spot.y)
end

for seed = 1, 4 do
  byway.test(("random edits lose no car and strand none, on seed %d"):format(seed), function(sim)
    sim.reset(seed)
    editing.grid(4, 110)
    for index, road in ipairs(map.roads()) do
      map.change(road, { profile = ({ "parking_street", "angled_street", "car_park", "street" })[index % 4 + 1] })
    end
    local kept, cars = map.history().done, {}
    for index = 1, CARS do
      local spot = parking.any(math.random())
      cars[index] = assert(parking.place({ x = spot.x, y = spot.y }))
    end
    traffic.keep(15, { mix = { car = 66, van = 8, bicycle = 10, moped = 8, bus = 5, semi = 3 } })
    for done = 1, EDITS do
      send_somewhere(cars[math.random(CARS)])
      editing.at_random()
      sim.run(done % 5 == 0 and 10 or 0.1 * math.random(0, 10))
      if done % 50 == 0 then
        local ids, hash = {}, sim.hash()
        for index, car in ipairs(cars) do
          ids[index] = car.id
        end
        sim.load(sim.save())
        sim.equal(sim.hash(), hash)
        for index, id in ipairs(ids) do
          cars[index] = assert(parking.car(id))
        end
        kept = 0
      end
    end
    while map.history().done > kept and map.undo() do
      sim.run(0.1)
    end
    sim.run_until(function()
      for _, car in ipairs(cars) do
        if parking.stage_of(car) ~= "standing" then
          return false
        end
      end
      return true
    end, 900, "all are parked")
    local totals = parking.totals()
    sim.equal({ totals.cars, totals.spots - totals.free }, { CARS, CARS })
    print(("%d parkings, %d towed, %d removed"):format(totals.parkings, totals.towed, traffic.totals().removed))
  end)
end
