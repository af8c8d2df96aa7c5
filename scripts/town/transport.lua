-- The town's railway, its canal, and the lines that serve it.
local shapes = require("town.shapes")
local transit = require("transit")

local map = byway.map

local transport = {}

local PLATFORMS_WIDTH = 17 -- m that the railway takes, with room for a station
local BANKS = 6 -- m

-- Each point may give the options of the way from there on.
local RAILWAY = {
  { 470, -800, profile = "double_track", speed = 22 },
  { 345, -480 },
  { 262, -310 },
  { 243, -218, level = 1 },
  { 240, -160, level = 0 },
  { 238, -80 },
  { 235, -22, level = 1 },
  { 232, 30, level = 0 },
  { 230, 110 },
  { 250, 217 },
  { 275, 400 },
  { 330, 800 },
}

-- It leaves its basin through narrows, and goes on up the river.
local CANAL = {
  { 52, -292, profile = "canal" },
  { 98, -296, profile = "narrows" },
  { 118, -291, profile = "canal" },
  { 146, -256 },
  { 156, -200, profile = { speed = 2.5, markings = "none", lanes = { { use = "water", width = 21 } } } },
  { 190, -105 },
  { 178, -8 },
  { 170, 105 },
  { 180, 160 },
}

---@type transit.LineOptions[]
local LINES = {
  {
    name = "High Street bus",
    every = 240,
    stops = {
      { x = -395, y = 11 },
      { x = -62, y = 9 },
      { x = 122, y = -14 },
      { x = 345, y = 35 },
      { x = 480, y = 56 },
    },
  },
  {
    name = "Valley line",
    kind = "train",
    every = 240,
    stops = { { x = 455, y = -765 }, { x = 230, y = 95 }, { x = 325, y = 760 } },
  },
  {
    name = "Water bus",
    kind = "boat",
    every = 180,
    stops = { { x = 62, y = -293 }, { x = 187, y = -60 }, { x = 170, y = 100 } },
  },
}

---One smooth curve, cut into a road wherever its options change.
---@param name string
---@param course table[]
---@param ground town.Land
---@param margin fun(road: byway.Road): number the width of ground that it takes
local function lay(name, course, ground, margin)
  local from, line, options = map.node(course[1][1], course[1][2]), {}, course[1]
  for index = 2, #course do
    local knot = course[index]
    shapes.add_span(course, index - 1, line)
    if knot.profile or knot.level or index == #course then
      local to, through = map.node(knot[1], knot[2]), { table.unpack(line, 2) }
      local road = map.road(
        from,
        to,
        { name = name, profile = options.profile, speed = options.speed, level = options.level, through = through }
      )
      table.insert(line, knot)
      ground:take_band(line, margin(road))
      from, line = to, {}
      options = { profile = knot.profile or options.profile, speed = options.speed, level = knot.level }
    end
  end
end

---@param ground town.Land
function transport.build(ground)
  lay("Valley line", RAILWAY, ground, function()
    return PLATFORMS_WIDTH
  end)
  lay("Withy Navigation", CANAL, ground, function(road)
    return road.width + BANKS
  end)
end

function transport.open_lines()
  for _, line in ipairs(LINES) do
    transit.line(line)
  end
end

return transport
