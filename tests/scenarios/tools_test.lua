-- The tools that edit the map, worked by clicks and keys.
local layouts = require("study.layouts")
local watch = require("watch")

local map = byway.map

local function look(sim, tool, x, y)
  sim.frame()
  byway.view.look_at(x or 0, y or 0, 320)
  sim.press(tool)
end

local function main_street()
  return map.road(map.node(-200, 0), map.node(200, 0), { name = "Main Street" })
end

-- While the pointer is on a marker, its label shows beside it too.
local function press_marker(sim, label)
  sim.click(label)
  sim.hover({ 30, -30 })
end

local function uses(road)
  local list = {}
  for index, lane in ipairs(road.profile.lanes) do
    list[index] = lane.use .. (lane.direction and " " .. lane.direction or "")
  end
  return list
end

byway.test("a road drawn across a street makes a junction, and is undone and redone as one", function(sim)
  main_street()
  local before = map.fingerprint()
  look(sim, "r")
  sim.click({ 20, -50 })
  sim.hover({ 21, 50 })
  assert(sim.sees("100 m · 90°"))
  sim.click({ 21, 50 })
  sim.equal(#map.nearest_node(20, 0, 1).junction.arms, 4)
  local after = map.fingerprint()
  sim.press("ctrl+z")
  sim.equal(map.fingerprint(), before)
  sim.click("Redo")
  sim.equal(map.fingerprint(), after)
end)

byway.test("roads chain, and snap to a road at a right angle, to a tangent and to a node", function(sim)
  main_street()
  look(sim, "r")
  sim.click({ 0, 2 })
  sim.click({ 3, 40 })
  local corner = map.nearest_node(0, 40, 2)
  sim.near(corner.x, corner.roads[1].from.x, 1e-6)
  sim.click("Curved")
  sim.click({ 2, 70 })
  sim.click({ 50, 70 })
  sim.near(corner.roads[2].via[1], corner.x, 1e-6)
  sim.press("tab")
  sim.click({ 52, 1 })
  sim.equal(#map.nearest_node(50, 0, 1).roads, 3)
  sim.press("escape")
  sim.click({ 1, 41 })
  sim.click({ -40, 60 })
  sim.equal(#corner.roads, 3)
end)

byway.test("a curve that crosses one street twice makes two junctions", function(sim)
  main_street()
  look(sim, "r")
  sim.click("Curved")
  for _, point in ipairs({ { -20, -40 }, { 30, 85 }, { 80, -40 } }) do
    sim.click(point, { alt = true })
  end
  local crossroads = 0
  for _, junction in ipairs(map.junctions()) do
    crossroads = crossroads + (#junction.arms == 4 and 1 or 0)
  end
  sim.equal({ crossroads, #map.roads() }, { 2, 6 })
end)

byway.test("on another level a road is a bridge, and a canal must be bridged", function(sim)
  map.road(map.node(-200, 0), map.node(200, 0), { profile = "canal" })
  map.road(map.node(-200, 30), map.node(200, 30))
  look(sim, "r")
  sim.click({ 20, -50 })
  sim.hover({ 20, 60 })
  assert(sim.sees("Crossing water takes a bridge"))
  sim.press("pageup")
  sim.click({ 20, 60 })
  sim.equal({ #map.roads(), map.nearest_road(20, 30).level }, { 3, 1 })
end)

byway.test("an impossible road says why before the click, and is not built", function(sim)
  main_street()
  map.area({ { 60, 40 }, { 90, 40 }, { 90, 70 }, { 60, 70 } }, { surface = "water" })
  local before = map.fingerprint()
  look(sim, "r")
  for _, case in ipairs({
    { { -20, 30 }, { -15, 30 }, "Too short" },
    { { -20, 0 }, { 80, 0 }, "It would lie on top of Main Street" },
    { { -20, -14 }, { 70, 14 }, "too shallow an angle" },
    { { 20, 55 }, { 120, 55 }, "Crossing water" },
  }) do
    sim.click(case[1])
    sim.hover(case[2])
    assert(sim.sees(case[3]), case[3])
    sim.click(case[2])
    sim.press("escape")
  end
  sim.equal(map.fingerprint(), before)
end)

byway.test("every profile can be drawn, and clears the buildings in its way", function(sim)
  map.area({ { 20, -2 }, { 30, -2 }, { 30, 8 }, { 20, 8 } }, { surface = "building", height = 6 })
  local before = map.fingerprint()
  look(sim, "r")
  for _, id in ipairs(byway.view.list("profile")) do
    byway.view.memory("tools.road").profile = id
    sim.click({ 0, 0 })
    sim.click({ 80, 0 })
    sim.equal(#map.roads()[1].profile.lanes, #byway.definition("profile", id).lanes, id)
    sim.equal(map.clear(map.roads()[1]), 0, id)
    sim.press("ctrl+z")
    sim.equal(map.fingerprint(), before, id)
  end
end)

byway.test("a click picks a node before a road, and only a drag of 8 pixels moves it", function(sim)
  local cross = layouts.cross({})
  look(sim, "e")
  sim.click({ 2, 0 })
  assert(sim.sees("Junction of 4 roads"))
  sim.drag({ 0, 0 }, { 1.5, 0 })
  sim.equal(cross.centre.x, 0)
  sim.drag({ 0, 0 }, { 20, 10 })
  sim.near(cross.centre.x, 20, 0.5)
  sim.press("delete")
  sim.equal({ #map.roads(), #map.nodes() }, { 0, 0 })
end)

byway.test("a node that is dropped on another, or on a road, joins it", function(sim)
  local main, loose, other = main_street(), map.node(20, 40), map.node(60, 40)
  local side = map.road(map.node(20, 80), loose, { name = "Side" })
  map.road(other, map.node(120, 40))
  local before = map.fingerprint()
  look(sim, "e")
  sim.drag(loose, { 61, 41 })
  sim.equal({ loose.exists, side.to, #other.junction.arms }, { false, other, 2 })
  sim.drag(other, { 40, 2 })
  sim.equal({ main.exists, side.name, #side.to.junction.arms }, { false, "Side", 4 })
  sim.near(side.to.y, 0, 1e-6)
  assert(sim.sees("Junction of 4 roads"))
  sim.press("ctrl+z")
  sim.press("ctrl+z")
  sim.equal(map.fingerprint(), before)
end)

byway.test("a node that is dropped on its neighbour takes out the road between them, but joins no bridge", function(sim)
  local first, second = map.node(0, 0), map.node(40, 0)
  local road = map.road(map.node(-80, 0), first)
  map.road(first, second)
  map.road(second, map.node(120, 0))
  map.road(map.node(-20, 50), map.node(120, 50), { level = 1 })
  look(sim, "e")
  sim.drag(first, second)
  sim.equal({ #map.roads(), road.length, road.to }, { 3, 120, second })
  sim.drag(second, { 40, 50 })
  sim.equal({ #map.roads(), #second.roads }, { 3, 2 })
end)

byway.test("a road is bent, straightened, reversed, split and bulldozed", function(sim)
  local road = map.road(map.node(-20, 0), map.node(100, 0), { profile = "one_way" })
  map.road(map.node(-20, 60), map.node(100, 60))
  look(sim, "e")
  sim.click({ 10, 0 })
  sim.drag({ 40, 0 }, { 40, 75 })
  assert(sim.sees("with no junction") and not road.via)
  sim.drag({ 40, 0 }, { 40, 20 })
  sim.near(select(2, road:point(0.5)), 20, 0.5)
  sim.drag(road.via, { 40, -40 })
  sim.near(select(2, road:point(0.5)), -20, 0.5)
  sim.click("Straighten")
  sim.click("Reverse")
  sim.equal({ road.length, road.from.x }, { 120, 100 })
  sim.click({ 70, 0 })
  sim.press("x")
  sim.near(map.nearest_road(90, 0).length, 30, 0.5)
  sim.press("b")
  sim.click({ 90, 0 })
  sim.equal({ #map.roads(), #map.nodes() }, { 2, 4 })
end)

byway.test("a curve of many corners has few grips, and stays smooth when one is dragged", function(sim)
  local through = {}
  for index = 1, 39 do
    through[index] = { 5 * index - 60, 0 }
  end
  local road = map.road(map.node(-60, 0), map.node(140, 0), { through = through })
  sim.equal(#require("tools.reshaping").grips(road), 7)
  look(sim, "e")
  sim.click({ 28, 0 })
  sim.drag({ 40, 0 }, { 40, 20 })
  sim.near(road.through[20][2], 20, 0.5)
  for index = 2, 39 do
    sim.below(math.abs(road.through[index][2] - road.through[index - 1][2]), 2.5, "the step between corners")
  end
end)

byway.test("a bend gets the radius that is set", function(sim)
  local corner = map.node(20, 0)
  map.road(map.node(20, -100), corner)
  map.road(corner, map.node(120, 0))
  look(sim, "e")
  sim.click(corner)
  sim.click("Bend radius")
  sim.near(corner.radius, 40, 1)
  local turns = corner.junction.turns
  sim.near((turns[1].length + turns[2].length) / 2, corner.radius * math.pi / 2, "1%")
end)

for _, side in ipairs({ "right", "left" }) do
  byway.test("the cross-section editor adds, orders, sizes and removes lanes, on the " .. side, function(sim)
    local road = main_street()
    local near, far = "motor forward", "motor backward"
    if side == "left" then
      near, far = far, near
    end
    look(sim, "e")
    sim.click({ 30, 0 })
    sim.click("Speed limit")
    sim.click("Lane 3")
    sim.click("Add a lane")
    sim.equal(uses(road), { "pavement", far, near, near, "pavement" })
    sim.click("Use")
    sim.click("Cycle")
    sim.drag("Lane 4", "Lane 3")
    sim.equal(uses(road)[3], (near:gsub("motor", "cycle")))
    sim.click("Width")
    sim.near(road.profile.lanes[3].width, 3.25, 0.06)
    sim.click("Remove lane")
    sim.equal(uses(road), { "pavement", far, near, "pavement" })
    sim.near(road.speed, 70 / 3.6, 1e-9)
  end, { settings = { driving_side = side } })
end

byway.test("lane arrows decide where each lane leads", function(sim)
  local centre = map.node(60, 0)
  local road = map.road(map.node(-100, 0), centre, { profile = "avenue" })
  map.road(centre, map.node(200, 0), { profile = "avenue" })
  map.road(centre, map.node(60, 100))
  look(sim, "e")
  sim.click({ 10, 0 })
  sim.click("Lane 4")
  sim.click("Arrow through")
  local ways = {}
  for index = 1, 2 do
    for _, turn in ipairs(road.lanes[index].turns) do
      ways[index .. " " .. turn.direction] = true
    end
  end
  sim.equal(ways, { ["1 left"] = true, ["2 straight"] = true })
end)

byway.test("one click changes a junction's kind, and markers set its priority, bans and crossings", function(sim)
  local cross = layouts.cross({})
  look(sim, "j")
  sim.click(cross.centre)
  press_marker(sim, "Gives way from the north")
  press_marker(sim, "Gives way from the south")
  assert(watch.turn(cross, "west", "east"):yields_to(watch.turn(cross, "north", "south")))
  sim.click("Turns")
  press_marker(sim, "Left from the west")
  watch.refused("there is no turn", watch.turn, cross, "west", "north")
  press_marker(sim, "Left from the west: banned")
  assert(watch.turn(cross, "west", "north"))
  sim.click("Crossings")
  press_marker(sim, "No crossing to the east")
  local east = cross.roads.east
  sim.equal({ east.from_crossing, east.to_crossing }, { east.from == cross.centre, east.to == cross.centre })
  for label, kind in pairs({ Roundabout = "roundabout", ["All-way stop"] = "all_way_stop", Signals = "signals" }) do
    sim.click(label)
    sim.equal(cross.centre.junction.kind, kind)
  end
end)

byway.test("a roundabout keeps the bans of its junction, and takes more", function(sim)
  local cross = layouts.cross({})
  map.ban({ cross.roads.west, cross.roads.north })
  look(sim, "j")
  sim.click(cross.centre)
  sim.click("Roundabout")
  press_marker(sim, "Right from the south")
  watch.refused("there is no turn", watch.turn, cross, "west", "north")
  watch.refused("there is no turn", watch.turn, cross, "south", "east")
  sim.equal(#cross.centre.junction.turns, 4 * 4 - 2)
  press_marker(sim, "Left from the west: banned")
  assert(watch.turn(cross, "west", "north"))
end)

byway.test("phases are edited on the junction, with warnings", function(sim)
  local cross = layouts.cross({ rule = "signals" })
  look(sim, "j")
  sim.click(cross.centre)
  sim.click("Fixed")
  sim.click("Phase 1")
  press_marker(sim, "Straight on from the north")
  assert(sim.sees("Phase 1 is green for both"))
  press_marker(sim, "Straight on from the north")
  press_marker(sim, "Left from the west")
  assert(sim.sees("is never green"))
  sim.click("Add a phase")
  press_marker(sim, "Left from the west")
  sim.click("Green")
  assert(not sim.sees("is never green"))
  local left, straight, seconds = watch.turn(cross, "west", "north"), watch.turn(cross, "west", "east"), 0
  local state = cross.centre.junction.state
  local green = state.phases[2].green
  sim.near(green, 46.5, 0.6)
  sim.run(22 + 22 + green + 3 * (state.amber + 1.5), function()
    assert(not (left.aspect == "open" and straight.aspect == "open"))
    seconds = seconds + (left.aspect == "open" and 0.1 or 0)
  end)
  sim.near(seconds, green, 0.3)
  sim.click("Work the phases out afresh")
  sim.equal(#cross.centre.junction.state.phases, 2)
end)
