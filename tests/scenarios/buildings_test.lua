-- Buildings grow along streets, overlap nothing, and are zoned, placed and removed by a tool.
local buildings = require("buildings")
local shapes = require("town.shapes")

local map = byway.map

local function crooked_streets()
  local centre = map.node(0, 0)
  return {
    map.road(map.node(-160, 0), centre),
    map.road(centre, map.node(150, 70), { via = { 90, -20 }, profile = "high_street" }),
    map.road(centre, map.node(-30, 130), { profile = "side_street" }),
  }
end

local function zone_all(roads, style)
  local zones = {}
  for index, road in ipairs(roads) do
    zones[index] = { road = road, style = style }
  end
  return buildings.grow(zones)
end

-- Points all round an outline, drawn a little towards its middle so that party walls do not count.
local function rim(area)
  local points, from = {}, area.outline[#area.outline]
  for _, to in ipairs(area.outline) do
    for share = 0.05, 1, 0.1 do
      local x, y = from[1] + share * (to[1] - from[1]), from[2] + share * (to[2] - from[2])
      table.insert(points, { x + 0.002 * (area.x - x), y + 0.002 * (area.y - y) })
    end
    from = to
  end
  return points
end

local function check_nothing_overlaps(sim)
  for _, building in ipairs(map.buildings()) do
    local area = map.building(building.id)
    local others = map.areas(shapes.bounds(area.outline))
    for _, point in ipairs(rim(area)) do
      sim.equal(map.nearest_road(point[1], point[2], 0), nil, "the road under a building")
      for _, other in ipairs(others) do
        local is_solid = other.height > 0 or other.surface == "water"
        assert(other.id == area.id or not (is_solid and shapes.contains(other.outline, point[1], point[2])), "overlap")
      end
    end
  end
end

local function is_paved(x, y)
  for _, area in ipairs(map.areas(x, y, x, y)) do
    if area.surface == "town:doorway" and shapes.contains(area.outline, x, y) then
      return true
    end
  end
  return map.nearest_road(x, y, 0.4) ~= nil
end

byway.test("buildings of every use line crooked streets, and overlap no road, pond or other building", function(sim)
  local roads = crooked_streets()
  map.area(shapes.circle(-90, 22, 14, 12), { surface = "water" })
  map.area({ { 40, -40 }, { 60, -40 }, { 50, -18 } }, { surface = "building", height = 5 })
  sim.above(zone_all(roads, "mixed"), 30)
  sim.equal(zone_all(roads, "works"), 0, "works on streets that are full")
  check_nothing_overlaps(sim)
  local uses, corners = {}, {}
  for _, building in ipairs(map.buildings()) do
    uses[building.use or "wing"] = true
    corners[#map.building(building.id).outline] = true
  end
  assert(uses.home and uses.work and uses.shop)
  assert(corners[4] and (corners[6] or corners[8]), "all are rectangles")
end)

byway.test("each door is on its building's wall, with a path straight to the pavement", function(sim)
  for row, style in ipairs(buildings.STYLES) do
    local road = map.road(map.node(0, 130 * row), map.node(130, 130 * row))
    sim.above(zone_all({ road }, style), 1, style)
  end
  for _, building in ipairs(map.buildings()) do
    if building.use then
      local area = map.building(building.id)
      local x, y, street = area.door[1], area.door[2], 130 * math.floor(area.y / 130 + 0.5)
      local inwards = y > street and 0.1 or -0.1
      assert(shapes.contains(area.outline, x, y + inwards) and not shapes.contains(area.outline, x, y - inwards))
      for step = y - inwards, street, -3 * inwards do
        assert(is_paved(x, step), "the path has a gap")
      end
    end
  end
end)

byway.test("the tool zones a side of a street, changes a use and removes a lot, and each is undone", function(sim)
  crooked_streets()
  sim.run(0.1)
  sim.frame()
  byway.view.look_at(-80, 0, 320)
  sim.press("z")
  local bare = map.fingerprint()
  sim.click("Zone")
  sim.click("Mixed")
  sim.click("Houses")
  sim.click({ -80, -15 })
  local zoned, count = map.fingerprint(), #map.buildings()
  sim.above(count, 6)
  for _, building in ipairs(map.buildings()) do
    sim.below(building.y, 0)
  end
  local house = map.buildings()[1]
  sim.click("Houses")
  sim.click("Shops")
  sim.click({ house.x, house.y })
  sim.equal(buildings.at(house.x, house.y).use, "shop")
  sim.press("ctrl+z")
  sim.equal(map.building(house.id).use, "home")
  sim.click("Remove")
  sim.click({ house.x, house.y })
  sim.equal(map.areas(house.x - 4, -25, house.x + 4, -5), {}, "what is left of the lot")
  sim.above(#map.buildings(), count - 3)
  sim.press("ctrl+z")
  sim.equal(map.fingerprint(), zoned)
  sim.press("ctrl+z")
  sim.equal(map.fingerprint(), bare)
  sim.click("Place")
  sim.click({ -80, 15 })
  sim.equal(buildings.at(-80, 10).use, "shop")
  assert(buildings.remove(-80, 10))
  sim.equal(map.areas(-160, 0, 0, 50), {}, "what is left of the shop")
  sim.click({ -80, -70 })
  assert(sim.sees("needs a pavement"))
end)

byway.test("uses and doors last through a save, and a log of edits builds them again", function(sim)
  local roads = crooked_streets()
  sim.run(0.1)
  map.edit("Zone", function()
    zone_all({ roads[1] }, "flats")
  end)
  local first = map.building(map.buildings()[1].id)
  map.change(map.building(map.buildings()[2].id), { use = "work" })
  map.remove(map.building(map.buildings()[2].id))
  local fingerprint, log, hash = map.fingerprint(), map.log(), sim.hash()
  sim.load(sim.save())
  sim.equal(sim.hash(), hash)
  sim.equal(map.building(first.id), first)
  sim.reset()
  crooked_streets()
  for _, edit in ipairs(log) do
    map.apply(edit)
  end
  sim.equal(map.fingerprint(), fingerprint)
  sim.fails(function()
    map.remove({ outline = { { 0, 0 }, { 1, 0 }, { 0, 1 } } })
  end, "not on the map")
end)

byway.test(
  "it is light at noon and dark at midnight, with more windows lit in the evening than before dawn",
  function(sim)
    local night = require("clock.night")
    sim.equal({ night.at(12).darkness, night.at(0).darkness, night.at(24).darkness }, { 0, 1, 1 })
    sim.between(night.at(18.5).darkness, 0.2, 0.8)
    sim.above(night.at(21).windows, 5 * night.at(3).windows)
  end
)

byway.test("the clock starts at the hour that is set, and goes round", function(sim)
  sim.run(16 * 60)
  sim.frame()
  assert(sim.sees("00:01:00"))
end, { settings = { hour = 23.75 } })
