local unit = require("tests.lua.unit")
local test, equal = unit.test, unit.equal

local areas = require("osm.areas")
local nodes = require("osm.nodes")
local ways = require("osm.ways")

-- Tags are written as "key=value, key=value".
local function parse(text)
  local tags = {}
  for key, value in text:gmatch("([^%s,=]+)=([^,]*)") do
    tags[key] = value
  end
  return tags
end

local function street(text, side)
  return ways.profile(parse("highway=residential, " .. text), side or "right")
end

local ARROWS = { forward = "^", backward = "v", both = "*" }

local function sketch(profile)
  local words = {}
  for index, lane in ipairs(profile.lanes) do
    words[index] = lane.use .. (ARROWS[lane.direction] or "") .. table.concat(lane.turns or {}, "+")
  end
  return table.concat(words, " ")
end

local function layout(text, side)
  return sketch(street("sidewalk=no, " .. text, side))
end

test("a bare street has two lanes and two pavements", function()
  equal(sketch(street("")), "pavement motorv motor^ pavement")
  equal(sketch(street("sidewalk=both; right", "left")), "pavement motor^ motorv pavement")
  equal(sketch(street("maxspeed=80")), "motorv motor^")
end)

test("speeds come in several units", function()
  equal(street("maxspeed=36").speed, 10)
  equal(street("maxspeed=25 mph").speed, 11.176)
  equal(street("highway=primary, maxspeed:type=NL:zone30").speed, 30 / 3.6)
  equal(street("maxspeed=DE:urban").speed, 50 / 3.6)
end)

test("nonsense falls back to the defaults", function()
  for _, value in ipairs({ "", "fast", "-40", "1e999", "nan", "99999999999999999999", "|;|" }) do
    local profile = street((("maxspeed=?, lanes=?, width=?, layer=?, oneway=?, turn:lanes=?"):gsub("?", value)))
    equal(sketch(profile), "pavement motorv motor^ pavement")
    equal(profile.speed, 30 / 3.6)
    equal(profile.level, 0)
    equal(profile.lanes[2].width, 3)
  end
end)

test("direction follows oneway, or else the kind of road", function()
  equal(layout("oneway=-1, lanes=2"), "motorv motorv")
  equal(layout("lanes=1"), "motor*")
  equal(layout("junction=roundabout"), "motor^")
  equal(layout("highway=motorway"), "motor^ motor^ shoulder")
end)

test("arrows are listed as their drivers see them", function()
  equal(layout("oneway=yes, turn:lanes=left|none|through;right"), "motor^left motor^ motor^through+right")
  equal(layout("lanes=3, lanes:backward=2, turn:lanes:backward=left|"), "motorv motorvleft motor^")
  equal(layout("oneway=yes, lanes=2, turn:lanes=||right"), "motor^ motor^")
end)

test("buses and bicycles may go against the flow", function()
  equal(layout("oneway=yes, oneway:bus=no"), "busv motor^")
  equal(layout("oneway=yes, cycleway=opposite_lane", "left"), "motor^ cyclev")
  equal(layout("oneway=yes, cycleway:left=lane, cycleway:left:oneway=-1"), "cyclev motor^")
  equal(layout("oneway=yes, lanes=2, lanes:psv=1", "left"), "bus^ motor^")
end)

test("parking is read in both schemes, and shares the width", function()
  equal(layout("parking:lane:both=inline, parking:lane:left=no_stopping"), "motorv motor^ parking^")
  equal(street("parking:left=lane, parking:left:orientation=perpendicular").lanes[2].width, 5)
  equal(street("parking:right=lane, width=7.5").lanes[2].width, 2.75)
end)

test("the most specific access tag decides", function()
  equal(street("access=destination").through, true)
  equal(street("access=private").through, false)
  equal(street("access=no, motorcar=yes").through, true)
  equal(street("highway=service").through, false)
end)

test("bridges and tunnels leave the ground", function()
  equal(street("bridge=viaduct").level, 1)
  equal(street("tunnel=yes, layer=-3").level, -3)
  equal(street("tunnel=building_passage").level, 0)
end)

test("other ways are one lane, or are left out", function()
  equal(sketch(street("highway=cycleway, oneway=yes")), "cycle^")
  equal(sketch(ways.profile({ railway = "tram" }, "left")), "rail*")
  equal(ways.profile({ waterway = "canal" }, "left").through, false)
  equal(select(2, street("highway=proposed")), "not in use")
  equal(select(2, street("area=yes")), "mapped as an area")
  equal(select(2, ways.profile({ building = "yes" }, "left")), nil)
end)

test("a building has the use that its tags give", function()
  for tags, use in pairs({
    ["building=apartments"] = "home",
    ["building=yes"] = "home",
    ["building=yes, shop=bakery"] = "shop",
    ["building=house, amenity=cafe"] = "shop",
    ["building=school"] = "work",
    ["building=yes, office=lawyer"] = "work",
    ["building=church, building:use=residential"] = "home",
    ["building=garage"] = "other",
    ["building=yes, amenity=parking"] = "other",
  }) do
    equal(areas.use(parse(tags)), use)
  end
end)

test("areas are what is seen from above", function()
  equal(areas.kind(parse("amenity=parking, building=yes")), "building")
  equal(areas.kind(parse("amenity=parking, building=no")), "car_park")
  equal(areas.kind(parse("amenity=parking, parking=underground")), nil)
  equal(areas.kind(parse("highway=pedestrian, area=yes")), "square")
  equal(areas.kind(parse("highway=pedestrian")), nil)
end)

test("nodes give their control and the traffic it faces", function()
  equal(nodes.control(parse("highway=stop, stop=all")).kind, "all_stop")
  equal(nodes.control(parse("highway=crossing, crossing=uncontrolled")).kind, "zebra")
  equal(nodes.control(parse("highway=crossing, crossing=uncontrolled, crossing:markings=no")).kind, "crossing")
  equal(nodes.control(parse("highway=crossing, crossing=traffic_signals")).kind, "signal_crossing")
  equal(nodes.control(parse("highway=traffic_signals, traffic_signals:direction=backward")).direction, "backward")
  equal(nodes.control(parse("highway=give_way, direction=270")).direction, nil)
  equal(nodes.control(parse("highway=bus_stop")), nil)
end)

test("tags drawn at random give lanes that have a width, and a speed, or else no street", function()
  local words = { "", "yes", "no", "-1", "0", "2", "99", "1e400", "nan", "2;3", "left|", "||", "lane", "3'", "primary" }
  local keys = {
    "lanes",
    "lanes:forward",
    "lanes:backward",
    "lanes:both_ways",
    "turn:lanes",
    "oneway",
    "width",
    "maxspeed",
    "layer",
    "sidewalk",
    "cycleway",
    "cycleway:left",
    "busway",
    "bus:lanes",
    "parking:both",
    "junction",
    "access",
    "highway",
  }
  math.randomseed(1)
  for _ = 1, 3000 do
    local tags = { highway = "secondary" }
    for _ = 1, math.random(6) do
      tags[keys[math.random(#keys)]] = words[math.random(#words)]
    end
    local profile = ways.profile(tags, math.random(2) == 1 and "left" or "right")
    assert(not profile or #profile.lanes > 0 and profile.speed > 0 and profile.speed < math.huge)
    for _, lane in ipairs(profile and profile.lanes or {}) do
      assert(lane.width > 0 and lane.width < math.huge)
    end
  end
end)

unit.finish()
