-- Random clicks, drags and keys all over the interface, with edits and rewinds. No callback may fail.
local KEYS = {}
for key in
  ([[escape escape q q q v l shift+t r e j b c shift+v shift+c shift+o h ctrl+z ctrl+z ctrl+y delete tab
  alt+1 alt+2 alt+3 alt+4 alt+5 f shift+backspace ctrl+, `]]):gmatch("%S+")
do
  KEYS[#KEYS + 1] = key
end

local function pick(list)
  return list[math.random(#list)]
end

-- Below the menu, whose commands need a real window.
local function anywhere()
  local x = pick({ math.random(0, 1279), math.random(62, 366), math.random(956, 1268) })
  return { screen_x = x, screen_y = math.random(70, 719) }
end

local function on_a_road()
  local roads = byway.map.roads()
  if not roads[1] then
    return anywhere()
  end
  local x, y = pick(roads):point(pick({ 0, 1, math.random() }), math.random(-2, 2))
  return { x, y }
end

local function on_a_vehicle()
  local vehicles = byway.traffic.vehicles()
  return vehicles[1] and pick(vehicles) or anywhere()
end

byway.test("a monkey breaks nothing", function(sim)
  sim.open("roundabout")
  sim.record()
  for _ = 1, 150 do
    local dice, place = math.random(20), pick({ anywhere, anywhere, on_a_road, on_a_vehicle })
    if dice <= 9 then
      sim.click(place(), { clicks = pick({ 1, 1, 1, 2 }) })
    elseif dice <= 13 then
      sim.press(pick(KEYS))
    elseif dice <= 15 then
      sim.drag(place(), place())
    elseif dice == 16 then
      sim.scroll(anywhere(), math.random(-2, 2))
    elseif dice <= 19 then
      sim.run(math.random(3))
    else
      sim.rewind(math.max(byway.time() - 4, 0))
    end
  end
end)
