-- Field studies, as a traffic engineer would make them. The scenario tests run them briefly and the soak at length.
local layouts = require("study.layouts")

local stats, traffic = byway.stats, byway.traffic

local measure = {}

local HOUR = 3600
local STOP_LINE = 1.5
local WARM_UP = 60
local OVERLOAD = 2400 -- an hour: more than any lane carries

local function stop_line(cross, arm)
  return stats.detector({ road = cross.roads[arm], before_end = STOP_LINE })
end

local function feed(cross, from, to, per_hour, even)
  traffic.flow({ from = cross.ends[from], to = cross.ends[to], per_hour = per_hour, even = even, name = from })
end

-- East and west are green from the start of each cycle.
local function fixed_signals(green, cycle, length)
  local cross = layouts.cross({ length = length })
  local roads, amber, all_red = cross.roads, 3.3, 1.5
  byway.map.junction(cross.centre, "signals", {
    plan = "fixed",
    phases = {
      { from = { roads.east, roads.west }, green = green },
      { from = { roads.north, roads.south }, green = cycle - green - 2 * (amber + all_red) },
    },
  })
  return cross
end

-- For each cycle after the first, the times from its start at which cars cross the line.
local function crossings_by_cycle(detector, cycle)
  local cycles = {}
  for _, passage in ipairs(detector.passages) do
    local number = math.floor(passage.time / cycle)
    cycles[number] = cycles[number] or {}
    table.insert(cycles[number], passage.time - number * cycle)
  end
  return cycles
end

-- Saturation flow an hour and start-up lost time, from the 4th to the 20th car of a standing queue.
function measure.discharge(sim, cycles)
  local cycle = 130
  local cross = fixed_signals(46, cycle, 220)
  local detector = stop_line(cross, "west")
  feed(cross, "west", "east", OVERLOAD, true)
  sim.run(cycles * cycle + 50)
  local fourth, twentieth = 0, 0
  for _, times in ipairs(crossings_by_cycle(detector, cycle)) do
    fourth, twentieth = fourth + times[4] / cycles, twentieth + times[20] / cycles
  end
  local headway = (twentieth - fourth) / 16
  return HOUR / headway, fourth - 4 * headway
end

function measure.webster_formula(cycle, green, per_hour, saturation)
  local share, flow = green / cycle, per_hour / HOUR
  local load = per_hour / (share * saturation)
  return cycle * (1 - share) ^ 2 / (2 * (1 - share * load))
    + load ^ 2 / (2 * flow * (1 - load))
    - 0.65 * (cycle / flow ^ 2) ^ (1 / 3) * load ^ (2 + 5 * share)
end

local WEBSTER_CYCLE, WEBSTER_GREEN, WEBSTER_FLOW = 60, 27, 600

-- The seconds of flow at the saturation rate that a fully used green is worth.
local function effective_green(sim, saturation, cycles)
  local cross = fixed_signals(WEBSTER_GREEN, WEBSTER_CYCLE, 160)
  local detector = stop_line(cross, "west")
  feed(cross, "west", "east", OVERLOAD, true)
  sim.run(WEBSTER_CYCLE)
  local before = detector.count
  sim.run(cycles * WEBSTER_CYCLE)
  return (detector.count - before) / cycles * HOUR / saturation
end

-- Mean delay at a fixed signal, and Webster's for the saturation flow and effective green that the same cars show.
function measure.signal_delay(sim, seconds, cycles)
  local saturation = measure.discharge(sim, cycles)
  sim.reset()
  local green = effective_green(sim, saturation, 2 * cycles)
  sim.reset()
  feed(fixed_signals(WEBSTER_GREEN, WEBSTER_CYCLE, 200), "west", "east", WEBSTER_FLOW)
  stats.start({ warmup = WARM_UP })
  sim.run(WARM_UP + seconds)
  local row = stats.trips()[1]
  return row.delay, measure.webster_formula(WEBSTER_CYCLE, green, row.per_hour, saturation), green
end

-- What leaves a south arm that is always queued, and what comes from the west to oppose it, each an hour.
local function capacity(sim, cross, exit, opposing, seconds)
  local entry, opposed = stop_line(cross, "south"), stop_line(cross, "west")
  feed(cross, "south", exit, OVERLOAD, true)
  feed(cross, "west", "east", opposing)
  sim.run(WARM_UP)
  local entered, passed = entry.count, opposed.count
  sim.run(seconds)
  return (entry.count - entered) * HOUR / seconds, (opposed.count - passed) * HOUR / seconds
end

-- The capacity of a one-lane entry, and the Highway Capacity Manual's for the flow that did circulate.
function measure.roundabout_entry(sim, circulating, seconds)
  local cross = layouts.cross({ rule = "roundabout", length = 120 })
  local entering, passing = capacity(sim, cross, "north", circulating, seconds)
  return entering, 1380 * math.exp(-0.00102 * passing), passing
end

-- The capacity of a minor road's turn towards the kerb, and the manual's for the main flow that did pass.
function measure.minor_road(sim, main, seconds)
  local cross = layouts.cross({ rule = "priority", without = "north", signs = { south = "give_way" }, length = 150 })
  local entering, passing = capacity(sim, cross, "east", main, seconds)
  local critical_gap, follow_up = 6.2, 3.3
  local published = passing * math.exp(-passing * critical_gap / HOUR) / (1 - math.exp(-passing * follow_up / HOUR))
  return entering, published, passing
end

-- Where round the ring the cars are slowest, as an angle: the phase of the first harmonic of their speeds.
local function jam_angle(cars)
  local mean, x, y = 0, 0, 0
  for _, car in ipairs(cars) do
    mean = mean + car.speed / #cars
  end
  for _, car in ipairs(cars) do
    x, y = x + (mean - car.speed) * car.x, y + (mean - car.speed) * car.y
  end
  return math.atan(y, x)
end

-- The speed in km/h at which the jam on Sugiyama's ring travels over the last 300 s of 1,200, and the lowest speed.
function measure.ring_wave(sim)
  local length, watched = 230, 300
  local cars = layouts.fill_ring(layouts.ring(length), 22)
  sim.run(1200 - watched)
  local angle, turned, slowest = jam_angle(cars), 0, math.huge
  for _ = 1, watched do
    sim.run(1)
    local now = jam_angle(cars)
    angle, turned = now, turned + (now - angle + math.pi) % (2 * math.pi) - math.pi
    slowest = math.min(slowest, cars[1].speed)
  end
  return 3.6 * turned / (2 * math.pi) * length / watched, slowest
end

return measure
