-- Birds call, the more the larger their flock, and a flock that rises is heard to.
local birds, sound = byway.birds, byway.sound

local TICK = 0.2 -- s
local CALLS = 0.07 -- in a second, of a lone bird
local RISING = 0.1 -- of a flock, in one tick

local since = 0.0
---@type table<string, integer> by flock
local perched = {}

---@param name string
---@param seconds number
local function hear(name, seconds)
  local flock = assert(birds.flock(name))
  local call = byway.definition("bird", flock.kind).call
  if call and math.random() < CALLS * math.sqrt(flock.count) * seconds then
    local bird = birds.bird(name, math.random(flock.count))
    sound.play(
      call,
      { x = bird.x, y = bird.y, z = bird.z, pitch = 0.85 + 0.3 * math.random(), delay = TICK * math.random() }
    )
  end
  if (perched[name] or 0) - flock.perched > RISING * flock.count then
    sound.play("wings", { x = flock.x, y = flock.y, z = flock.z, pitch = 0.85 + 0.3 * math.random() })
  end
  perched[name] = flock.perched
end

byway.define.widget("birdsong", {
  listen = function(seconds)
    since = since + seconds
    if since < TICK then
      return
    end
    for _, name in ipairs(byway.view.status().paused and {} or birds.flocks()) do
      hear(name, since)
    end
    since = 0
  end,
})
