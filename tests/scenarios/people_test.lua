-- Commuters: their days, their choice of how to go, and what edits do to them.
local buildings = require("buildings")
local people = require("people")
local transit = require("transit")
local watch = require("watch")

local map = byway.map

local EARLY = { settings = { hour = 7 } }

-- Homes and offices face each other across a gap of 200 m. The one road between them goes `detour` metres south first.
local function two_banks(detour)
  local town = { west = map.node(-100, 0), east = map.node(100, 0) }
  local far_west, far_east = map.node(-300, 0), map.node(300, 0)
  local south_west, south_east = map.node(-100, -detour), map.node(100, -detour)
  town.homes = map.road(far_west, town.west, { profile = "parking_street" })
  town.offices = map.road(town.east, far_east, { profile = "parking_street" })
  town.down, town.up = map.road(town.west, south_west), map.road(south_east, town.east)
  town.link = map.road(south_west, south_east)
  buildings.grow({ { road = town.homes, style = "flats" }, { road = town.offices, style = "offices" } })
  return town
end

local function each_person(action)
  for number = 1, people.count() do
    action(people.get(number))
  end
end

-- Has everybody leave for work within the next minutes, and for home a while later. The day is all that is changed.
local function hurry(count, spread, stay)
  people.populate(count)
  local days, trips, now = require("people.days"), require("people.trips"), require("clock").seconds()
  each_person(function(person)
    local leaving = now + spread * person.number / count
    person.day, person.shop = { { at = leaving, to = "work" }, { at = leaving + stay, to = "home" } }, nil
    days.catch_up(person, 0)
    trips.stay_in(person)
  end)
end

local NIGHT = { settings = { hour = 4 } }

local function run_until_all(sim, where, seconds)
  local count = people.count()
  for _ = 1, seconds / 10 do
    sim.run(10)
    local totals = people.totals()
    if totals[where] == count and totals.trips_begun >= count then
      return totals
    end
  end
  error(("only %d of %d are %s"):format(people.totals()[where], count, where), 2)
end

local function check_spots(sim, cars)
  local holders = {}
  for _, spot in ipairs(byway.parking.spots({})) do
    if spot.holder then
      assert(not holders[spot.holder], "a car holds two spots")
      holders[spot.holder] = true
    end
  end
  sim.equal(byway.parking.totals().cars, cars)
  sim.equal(people.totals().own_cars, cars)
end

byway.test("everybody gets to work and home again, in all four ways, and every car comes back", function(sim)
  local town = two_banks(350)
  transit.line({ stops = { { road = town.homes, at = 0.6 }, { road = town.offices, at = 0.4 } }, every = 300 })
  hurry(40, 200, 1500)
  local cars = people.totals().own_cars
  local at_work = run_until_all(sim, "away", 1500)
  check_spots(sim, cars)
  each_person(function(person)
    assert(person.x > 100 and (person.brought ~= "drive" or person.car.x > 0))
  end)
  local at_home = run_until_all(sim, "at_home", 2500)
  check_spots(sim, cars)
  each_person(function(person)
    assert(person.x < -100 and (not person.car or person.car.x < 0 and person.car.state == "parked"))
  end)
  sim.equal({ at_work.trips_ended, at_home.trips_ended, at_home.cross_country, at_home.residents }, { 40, 80, 0, 40 })
  for _, mode in ipairs({ "cycle", "drive", "bus" }) do
    sim.above(at_home.trips[mode], 0, mode)
  end
  sim.equal(byway.traffic.totals().removed, 0)
end, NIGHT)

-- The trips that the same people choose, on a map that may have been changed first.
local function choices(sim, change)
  sim.reset(1)
  change(two_banks(1500))
  hurry(80, 10, 9000)
  sim.run(11)
  return people.totals().trips
end

byway.test("a new footbridge has more people walk, and a cycle track more cycle", function(sim)
  local before = choices(sim, function() end)
  local bridged = choices(sim, function(town)
    map.road(town.west, town.east, { profile = "footpath", level = 1 })
  end)
  local tracked = choices(sim, function(town)
    map.road(town.west, town.east, { profile = "cycle_track" })
  end)
  sim.above(before.drive, 15)
  sim.above(bridged.walk, before.walk + before.drive / 3)
  sim.below(bridged.drive, before.drive / 2)
  sim.above(tracked.cycle, before.cycle)
  sim.below(tracked.drive, before.drive)
end, NIGHT)

local function check_nobody_is_stranded(sim, cars)
  local totals = run_until_all(sim, "at_home", 3000)
  sim.equal({ totals.residents, totals.trips_ended, byway.traffic.totals().removed }, { 24, totals.trips_begun, 0 })
  each_person(function(person)
    assert(map.building(person.home.building) and person.x == person.home.x, "somebody is not at home")
    assert(not person.car or person.car.state == "parked")
  end)
  check_spots(sim, cars)
  return totals
end

local function with_second_street(town)
  local north = map.node(-100, 160)
  local street = map.road(north, town.west, { profile = "parking_street" })
  buildings.grow({ { road = street, style = "flats" } })
  return street
end

byway.test("deleting the street of people's homes and cars, as they set out, strands nobody", function(sim)
  local town = two_banks(150)
  with_second_street(town)
  hurry(24, 120, 700)
  local cars = people.totals().own_cars
  sim.run(70)
  map.remove(town.homes)
  sim.equal(check_nobody_is_stranded(sim, cars).cross_country, 0)
end, NIGHT)

byway.test("those whose homes are demolished move, whether they are in them, at work or on the way", function(sim)
  with_second_street(two_banks(150))
  hurry(24, 700, 600)
  local cars = people.totals().own_cars
  sim.run(500)
  for _, building in ipairs(map.buildings()) do
    if building.x < -135 and building.y < 40 then
      buildings.remove(building.x, building.y - (building.y > 0 and building.y - 13 or building.y + 13))
    end
  end
  sim.run(800)
  sim.above(check_nobody_is_stranded(sim, cars).moved, 5)
end, NIGHT)

byway.test("taking the parking lanes from under people's cars at work strands nobody", function(sim)
  local town = two_banks(300)
  map.change(town.up, { profile = "parking_street" })
  hurry(24, 60, 1300)
  local cars = people.totals().own_cars
  sim.above(run_until_all(sim, "away", 1300).trips.drive, 2)
  map.change(town.offices, { profile = "street" })
  sim.equal(check_nobody_is_stranded(sim, cars).cross_country, 0)
end, NIGHT)

byway.test("with the only road cut, those at work still get home, and the rest stay there", function(sim)
  local town = two_banks(150)
  hurry(24, 1400, 800)
  local cars = people.totals().own_cars
  sim.run(700)
  map.remove(town.link)
  sim.run(1500)
  local totals = check_nobody_is_stranded(sim, cars)
  assert(totals.stayed_home > 0 and totals.cross_country > 0)
end, NIGHT)

byway.test("people on their way go on alike after a save", function(sim)
  two_banks(300)
  hurry(30, 100, 5000)
  sim.run(110)
  watch.resumes_exactly(sim, 150)
end, NIGHT)

byway.test("most leave near eight and near five", function(sim)
  two_banks(150)
  people.populate(300)
  local morning, evening = 0, 0
  each_person(function(person)
    morning = morning + (math.abs(person.day[1].at / 3600 - 8) < 1 and 1 or 0)
    evening = evening + (math.abs(person.day[#person.day].at / 3600 - 17) < 1.25 and 1 or 0)
  end)
  sim.between(morning / 300, 0.7, 0.95)
  sim.between(evening / 300, 0.7, 0.95)
end, EARLY)

byway.test("the population setting peoples buildings of which no use is known", function(sim)
  map.road(map.node(0, 0), map.node(300, 0))
  map.area({ { 20, 10 }, { 32, 10 }, { 32, 20 }, { 20, 20 } }, { surface = "building", height = 6 })
  map.area({ { 220, 10 }, { 260, 10 }, { 260, 30 }, { 220, 30 } }, { surface = "building", height = 9 })
  sim.run(1)
  sim.equal(people.count(), 12)
  local person = people.get(1)
  sim.between(person.home.x, 20, 32)
  sim.near(person.home.y, 10, 0.5)
  sim.between(person.work.x, 220, 260)
end, { settings = { population = 12 } })

byway.test("a click on somebody shows their day", function(sim)
  two_banks(150)
  hurry(1, 1, 3600)
  people.get(1).has_bicycle, people.get(1).taste.drive = false, 100
  sim.run(30)
  sim.frame()
  local x, y = people.locate(people.get(1))
  byway.view.look_at(x, y, 80)
  sim.click({ x, y })
  assert(sim.sees("Walking to work.") and sim.sees("04:00  Work") and sim.sees("05:00  Home"))
  sim.press("shift+p")
  assert(sim.sees("Trips by the hour"))
end, NIGHT)
