-- The stock kinds of bird, and the overlay that shows how a flock is organised.
local define = byway.define

define.bird("starling", { call = "chirp" })

define.bird("pigeon", {
  flocking = "classic",
  speed = 11,
  spacing = 4,
  sight = 16,
  cohesion = 0.8,
  alignment = 0.4,
  lowest = 4,
  highest = 25,
  wingspan = 0.65,
  call = "coo",
  colour = "#5b6478",
})

-- It is faster than its prey but turns wider, so it makes one pass after another.
define.bird("hawk", {
  hunts = "starling",
  menace = 9,
  speed = 13,
  top_speed = 22,
  agility = 13,
  spacing = 12,
  cohesion = 0,
  alignment = 0,
  shyness = 0,
  highest = 90,
  wingspan = 1.3,
  call = "screech",
  colour = "#9a4a22",
})

define.overlay("flocks", {
  name = "Flocks",
  about = "The octree through which birds find their neighbours, and who follows whom.",
  order = 90,
  legend = { { colour = "#0072b2", label = "Octree" }, { colour = "#d53e00", label = "To a leader" } },
  draw = function()
    byway.view.show_flocks({ octree = true, leaders = true })
  end,
})
