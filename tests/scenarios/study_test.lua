local counts = require("study.counts")
local demand = require("study.demand")
local layouts = require("study.layouts")
local site = require("study.site")
local watch = require("watch")

local map, stats = byway.map, byway.stats
local refused = watch.refused

local function high_street()
  map.import("data/crossroads.osm")
  return site.junction("High Street", "mill lane")
end

local function made(entry, exit, start)
  for _, row in ipairs(stats.turns()) do
    if row.road == entry.road and row.to == exit.road and row.start == (start or 0) then
      return row.vehicles
    end
  end
  return 0
end

local function arrived(name)
  local vehicles = 0
  for _, row in ipairs(stats.trips()) do
    vehicles = vehicles + (row.name == name and row.vehicles or 0)
  end
  return vehicles
end

byway.test("a junction is found by its streets or its node's id", function()
  assert(high_street() == site.node(1))
  refused("there are Church Road, High Street, Mill Lane", site.junction, "Low Street", "Mill Lane")
  refused("'Mill Lane' does not meet 'Low Street'", site.junction, "Mill Lane", "Low Street")
  refused("node 77 is not on this map", site.node, 77)
end)

byway.test("an arm is found by way id, street name, compass point or turn", function()
  local node = high_street()
  local west = site.entry(node, 14)
  for _, name in ipairs({ "14", "west", "W", "eastbound", "EB", "High Street (west)" }) do
    assert(site.entry(node, name) == west, name)
  end
  assert(site.exit(node, "westbound") == west and site.exit(node, "U-turn", west) == west)
  assert(site.exit(node, "left", west).road.name == "Mill Lane" and site.exit(node, "Church Road").road.osm_id == 15)
  refused("'High Street' could be any of these ways in", site.entry, node, "High Street")
  refused("'north-east' could be any", site.entry, node, "north-east")
  refused("Mill Lane (north, way 13)", site.exit, node, "Mill Road")
end)

byway.test("even arrivals reproduce a file of counts by kind and time slice", function(sim)
  local node = high_street()
  demand.turns(node, "data/counts.csv", { even = true })
  stats.start({ interval = 900 })
  sim.run(1800)
  watch.drain(sim, 120)
  assert(arrived("High Street west to High Street east (car)") == 150 and arrived("Church Road to right (bus)") == 1)
  sim.near(made(site.entry(node, "west"), site.exit(node, "east"), 0), 63, 2, "the first quarter of an hour")
  sim.near(made(site.entry(node, "west"), site.exit(node, "east"), 900), 92, 2, "the second")
end)

byway.test("an origin-destination table feeds named places, scaled", function(sim)
  local cross = layouts.cross({ length = 80 })
  local matrix = counts.parse("From/To;North;South;Total\nWest;60;120;180\nEast;;30;30\nTotal;60;150;210", "od.csv")
  demand.trips(cross.ends, matrix, { even = true, scale = 2 })
  stats.start({ warmup = 60 })
  sim.run(660)
  sim.near(arrived("West to North"), 20, 1)
  sim.near(arrived("West to South"), 40, 1)
  sim.near(arrived("East to South"), 10, 1)
end)

byway.test("a long table of node ids on a large map is within the budget", function()
  for index = 1, 12000 do
    map.node(index, 5000)
  end
  high_street()
  local list = {}
  for index = 1, 3000 do
    list[index] = { from = 2, to = 1, per_hour = 1 }
  end
  demand.trips({}, list)
  assert(#byway.traffic.flows() == #list)
end)

local function work_done()
  local work = 0
  for _, mod in ipairs(byway.mods()) do
    work = work + mod.work
  end
  return work
end

byway.test("a count of a movement that is known takes less work than its flow earns", function(sim)
  local node, list = high_street(), {}
  for index = 1, 500 do
    list[index] = { from = "west", to = "east", count = 1, start = index, stop = index + 1 }
  end
  demand.turns(node, { list[1] })
  local before = work_done()
  demand.turns(node, list)
  sim.below((work_done() - before) / #list, 5000)
end)

byway.test("a survey may run past midnight, and a run may begin part of the way through it", function(sim)
  local cross = layouts.cross({ length = 60 })
  demand.trips(cross.ends, {
    { from = "west", to = "east", count = 8, start = "23:40", stop = "23:50" },
    { from = "west", to = "north", count = 20, start = "23:50", stop = "00:00" },
    { from = "west", to = "south", count = 5, start = "00:00", stop = "00:05" },
  }, { even = true, begins = "23:55" })
  stats.start()
  sim.run(650)
  assert(arrived("west to east") == 0 and arrived("west to north") == 10 and arrived("west to south") == 5)
end)

byway.test("counts are read as spreadsheets save them", function()
  local text =
    'Survey, Tuesday\r\n\r\nFrom; To ;Per hour;Start;End\r\n;;;;\r\n"A ""1""; B";Stra\xDFe;1 200,5;5:15 pm;18:00:00\r\n'
  local list = counts.parse(text, "survey.csv")
  local count = list[1]
  assert(#list == 1 and count.from == 'A "1"; B' and count.to == "Straße" and count.source == "survey.csv:5")
  assert(count.per_hour == 1200.5 and require("study.csv").clock(count.start) == 17.25 * 3600)
end)

byway.test("a column of remarks and a row of dashes hold no counts", function()
  local list = counts.parse("from,to,car,Remarks\n---,---,-,---\nwest,east,60,checked\n```", "a.csv")
  assert(#list == 1 and list[1].kind == "car" and list[1].per_hour == 60)
end)

byway.test("a fault in a file of counts is named with its line", function()
  local node = high_street()
  local function feed(text)
    demand.turns(node, counts.parse(text, "a.csv"))
  end
  refused("a.csv:1: no row has headings", feed, "west,east,10")
  refused("a.csv:1: the table passes the limit of 4 MiB", feed, ("west,east,10\n"):rep(400000))
  refused("a.csv:101: the table passes the limit of 100000 cells", feed, ((","):rep(999) .. "\n"):rep(101))
  refused("a.csv:1: there is no 'count' or 'per_hour'", feed, "from,to,start\nwest,east,10")
  refused("a.csv:3: 'many' is not a number", feed, "from,to,per_hour\n\nwest,east,many")
  refused("a.csv:2: '1.200' could be read in two ways", feed, "from,to,per_hour\nwest,east,1.200")
  refused("a.csv:2: this row has more cells", feed, "from,to,per_hour\nwest,east,1,5")
  refused("a.csv:2: '8.15' is not a time", feed, "from,to,count,start,stop\nwest,east,9,8.15,8.30")
  refused("a.csv:2: a count needs 'start' and 'stop'", feed, "from,to,count\nwest,east,9")
  refused("a.csv:2: 'Low Street' is none of this junction's ways out", feed, "from,to,per_hour\nwest,Low Street,9")
  refused("a.csv:2: the map allows no turn from 'south' to 'left'", feed, "from,to,per_hour\nsouth,left,9")
  assert(refused("a.csv:2: ", feed, "from,to,zeppelin\nwest,east,9"):find("zeppelin"))
end)

-- Invented counts for an hour.
local CLERKENWELL = {
  { "west", "left", 60 },
  { "west", "straight", 280 },
  { "west", "right", 40 },
  { "east", "left", 50 },
  { "east", "straight", 260 },
  { "east", "right", 40 },
  { "north", "left", 45 },
  { "north", "straight", 150 },
  { "north", "right", 40 },
  { "south", "left", 70 },
  { "south", "straight", 130 },
  { "south", "right", 40 },
}

for _, rule in ipairs({ "signals", "roundabout" }) do
  byway.test(
    ("a junction cropped from London reproduces its counted turns within 5%%, as %s"):format(rule),
    function(sim)
      map.import(sim.need("../../../shared/data/towns/london.osm.pbf"), { centre = 108396, radius = 250 })
      local node, list = site.junction("Clerkenwell Road", "St John Street"), {}
      map.junction(node, rule)
      for index, row in ipairs(CLERKENWELL) do
        list[index] = { from = row[1], to = row[2], per_hour = row[3], mix = { car = 85, van = 15 } }
      end
      demand.turns(node, list, { even = true })
      stats.start({ warmup = 300 })
      sim.run(3900)
      assert(node.junction.kind == rule)
      for _, count in ipairs(list) do
        local entry = site.entry(node, count.from)
        local vehicles = made(entry, site.exit(node, count.to, entry), 300)
        sim.near(vehicles, count.per_hour, 0.05 * count.per_hour, ("%s from the %s"):format(count.to, count.from))
      end
    end
  )
end
