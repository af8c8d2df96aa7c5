-- Takes vehicles at random, drives them anyhow, scatters props, and hands them back.
local traffic, physics = byway.traffic, byway.physics

local mayhem = {}

local PROPS = { "cone", "barrel", "barrier" }

local function any(list)
  return list[math.random(math.max(#list, 1))]
end

local function meddle()
  local victim = any(traffic.vehicles())
  if victim then
    physics.take(victim, math.random() < 0.3 and "reckless" or nil)
    physics.place(any(PROPS), victim.x + math.random(-15, 15), victim.y + math.random(-15, 15))
  end
  for _, vehicle in ipairs(physics.vehicles()) do
    local body = physics.body(vehicle)
    if not body.pilot and body.seconds > 5 then
      physics.take(vehicle, "homing")
    elseif not body.pilot then
      physics.control(vehicle, { throttle = 1.5 * math.random() - 0.5, steer = 0.4 * (math.random() - 0.5) })
    end
  end
end

-- Afterwards everything is cleared up, and nobody is left off the tracks.
function mayhem.run(sim, seconds)
  for _ = 1, seconds / 3 do
    meddle()
    sim.run(3)
  end
  for _, vehicle in ipairs(physics.vehicles()) do
    physics.take(vehicle, "homing")
  end
  for _, prop in ipairs(physics.props()) do
    prop:remove()
  end
  sim.run_until(function()
    return #physics.vehicles() == 0
  end, 400)
end

return mayhem
