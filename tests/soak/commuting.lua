-- A mod that watches a day of commuters from outside, and adds what it saw to the summary.
local people = require("people")

local LOOK_EVERY = 60 -- s
local HOUR = 3600

local out, back, first, flow, last_count = {}, {}, nil, {}, 0
local seen = { left_home = 0, reached_work = 0, came_home = 0, counts_changed = 0, spots_shared = 0, longest_trip = 0 }

byway.on("person_left", function(event)
  if event.to == "work" and not out[event.person] then
    out[event.person], seen.left_home = "on the way", seen.left_home + 1
  end
end)

byway.on("person_arrived", function(event)
  local person = assert(people.get(event.person))
  seen.longest_trip = math.max(seen.longest_trip, event.seconds)
  if event.to == "work" and out[event.person] == "on the way" and person.x == person.work.x then
    out[event.person], seen.reached_work = "there", seen.reached_work + 1
  elseif event.to == "home" and out[event.person] == "there" and not back[event.person] then
    back[event.person], seen.came_home = true, seen.came_home + (person.x == person.home.x and 1 or 0)
  end
end)

-- Two cars in one spot would stand on the same ground.
local function count_cars()
  local cars, taken = 0, {}
  for number = 1, people.count() do
    local car = assert(people.get(number)).car
    local spot = car and byway.parking.spot_of(car)
    cars = cars + (car and car.x and 1 or 0)
    if spot then
      seen.spots_shared = seen.spots_shared + ((taken[spot.id] or spot.holder ~= car) and 1 or 0)
      taken[spot.id] = true
    end
  end
  return cars
end

local function look()
  local counts = ("%d %d %d"):format(people.count(), count_cars(), byway.parking.totals().cars)
  first = first or counts
  seen.counts_changed = seen.counts_changed + (counts == first and 0 or 1)
end

-- After the first step, for a mod hears of the start before the world does.
byway.on("commuting:look", look)
byway.after(0, "commuting:look")
byway.every(LOOK_EVERY, look)

byway.every(HOUR, function()
  local count = byway.traffic.totals().arrived
  flow[math.floor(require("clock").hour() + 23.5) % 24 + 1], last_count = count - last_count, count
end)

-- The busiest of the hours that begin from the one up to the other.
local function peak(from, to)
  return math.max(0, table.unpack(flow, from + 1, to))
end

byway.on("summary", function(summary)
  summary.watched = seen
  if #flow == 24 then
    seen.vehicles_by_hour, seen.morning_peak, seen.evening_peak = flow, peak(7, 9), peak(16, 18)
    seen.between_peaks = math.max(peak(0, 6), peak(10, 15), peak(20, 24))
  end
end)
