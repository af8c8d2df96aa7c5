-- A murmuration of starlings over the woods, and a hawk. Drag to look about, and click to clap.
local interface = require("forest.interface")
local routine = require("birds.routine")
local woods = require("forest.woods")

local birds, setting = byway.birds, byway.setting

local HUNT_SECONDS, REST_SECONDS = 14, 16

---@param name string
---@return number
local function weight(name)
  return setting(name, { default = 1, min = 0, max = 4 })
end

local count = math.floor(setting("birds", { default = 2000, min = 1, max = 20000 }))
local hawks = math.floor(setting("hawks", { default = 1, min = 0, max = 5 }))
byway.define.bird("starling", {
  extends = "starling",
  flocking = setting("flocking", { default = "leaders", choices = { "leaders", "classic" } }),
  separation = weight("separation"),
  cohesion = weight("cohesion"),
  alignment = weight("alignment"),
  spacing = 2.2,
  lowest = 26,
  highest = 70,
})

byway.map.describe({ title = "Forest", view = { -60, -34, 60, 34 }, tilt = 1.54 })
interface.define("starlings", {
  octree = setting("octree", { default = false, about = "Shows the octree from the start." }),
  leaders = setting("leaders", { default = false, about = "Likewise, the tree of leaders." }),
  orbit = setting("orbit", { default = true, about = "Whether the camera circles the flock." }),
})
routine.keep("starlings", { kind = "starling", count = count, x = 0, y = 0, range = 130, flight = 120, rest = 35 })

-- The hawks hunt in bouts, and soar between them.
byway.every(1, function()
  local flock = birds.flock("hawks")
  if hawks == 0 then
    if flock then
      birds.remove("hawks")
    end
    return
  elseif not flock or flock.count ~= hawks then
    birds.release("hawks", { kind = "hawk", count = hawks, x = 90, y = 60, z = 60 })
  end
  local prey = assert(birds.flock("starlings"))
  if prey.errand ~= "settle" and byway.time() % (HUNT_SECONDS + REST_SECONDS) < HUNT_SECONDS then
    birds.roam("hawks", 0, 0, 60)
  else
    birds.fly("hawks", prey.x, prey.y, prey.z + 45)
  end
end)

if not byway.reloading() then
  woods.grow(330)
end
