-- A market town on a river: the world that the game opens on.
local buildings = require("town.buildings")
local countryside = require("town.countryside")
local errands = require("parking.errands")
local land = require("town.land")
local landmarks = require("town.landmarks")
local people = require("people")
local plan = require("town.plan")
local rows = require("parking.rows")
local routine = require("birds.routine")
local streets = require("town.streets")
local strolling = require("walking.strolling")
local transport = require("town.transport")
local trees = require("town.trees")

local STROLLERS = 160
local PARKED_SHARE = 0.4 -- cars that run errands from spot to spot, for each vehicle on the streets
local PARKED_STAY = 900 -- s
local STRAY_TREES = 1200 -- places tried, on whatever ground is left

local vehicles = byway.setting("traffic", { default = 170, min = 0, max = 600, about = "Vehicles on the streets." })
local population =
  byway.setting("population", { default = 500, min = 0, max = 3000, step = 50, about = "Who live and work here." })
local has_birds = byway.setting("birds", { default = true, about = "Pigeons in the square, and starlings." })

byway.map.describe({ title = "Withy Bridge", view = { -262, -116, 298, 199 } })

people.keep(population)

-- Gardens and parks can be painted and worn.
byway.define.surface("scrub", { extends = "scrub", layer = 2 })

-- From above they are drawn larger than life, so they need more room.
byway.define.bird("starling", { extends = "starling", spacing = 4, sight = 10, lowest = 8, highest = 40 })
routine.keep("pigeons", { kind = "pigeon", count = has_birds and 36 or 0, x = -30, y = 20, range = 110, feeds = 0.6 })
routine.keep(
  "starlings",
  { kind = "starling", count = has_birds and 90 or 0, x = 70, y = 70, range = 220, feeds = 0.15 }
)

local CHIMES = { 4, 2, 0, -5 } -- semitones
byway.every(180, function()
  local x, y = table.unpack(plan.places.church)
  for index, semitones in ipairs(CHIMES) do
    byway.sound.play("church_bell", { x = x + 50, y = y + 25, z = 20, pitch = 2 ^ (semitones / 12), delay = index })
  end
end)

byway.define.parking("nearest", { extends = "nearest", rows = rows.in_lanes })
errands.keep({ cars = math.floor(PARKED_SHARE * vehicles), stay = PARKED_STAY })

-- Each takes its ground from what those before it have left.
local ground = land.new()
local frontages = streets.build(plan, ground)
if byway.reloading() then
  return
end
transport.build(ground)
trees.begin()
landmarks.build(plan, ground)
buildings.build(plan, frontages, ground)
countryside.build(plan, ground)
trees.scatter(ground, plan.outline, STRAY_TREES)

byway.traffic.keep(vehicles, { mix = { car = 74, van = 11, bus = 4, bicycle = 11 }, edges = 0.25 })
strolling.keep(STROLLERS)
transport.open_lines()
