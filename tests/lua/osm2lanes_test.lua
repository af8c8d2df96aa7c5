-- Compares travel lanes with the cases of the osm2lanes project, which lie beside the checkout and may be absent.
local unit = require("tests.lua.unit")

local json = require("dkjson")
local ways = require("osm.ways")

local CASES = "../shared/data/lanes/osm2lanes.json"
local USERS = { motor = "motor_vehicle", bus = "bus", cycle = "bicycle", pavement = "foot", path = "foot" }

-- Where byway means to differ, by the number of the case, and the tags that take the difference away.
local DIFFERENCES = {
  [3] = { key = "sidewalk", value = "no" }, -- an urban street has pavements unless it says otherwise
  [8] = { key = "sidewalk", value = "no" },
  [45] = { key = "highway", value = "road" }, -- a road under construction is left out
}

local function word(user, direction)
  return user == "foot" and user or user .. ":" .. direction
end

local function ours(case)
  local profile = ways.profile(case.tags, case.driving_side)
  local words = {}
  for _, lane in ipairs(profile and profile.lanes or {}) do
    words[#words + 1] = USERS[lane.use] and word(USERS[lane.use], lane.direction)
  end
  return table.concat(words, " ")
end

local function theirs(case)
  local words = {}
  for _, lane in ipairs(case.road.lanes) do
    words[#words + 1] = lane.type == "travel" and word(lane.designated, lane.direction) or nil
  end
  return table.concat(words, " ")
end

local function check(case, difference)
  if difference then
    assert(ours(case) ~= theirs(case), "it no longer differs")
    case.tags[difference.key] = difference.value
  end
  unit.equal(ours(case), theirs(case))
end

local file = io.open(CASES)
if file then
  for number, case in ipairs(json.decode(file:read("a"))) do
    if case.rust ~= false then
      unit.test("case " .. number, function()
        check(case, DIFFERENCES[number])
      end)
    end
  end
  file:close()
else
  print("skipped: " .. CASES .. " is absent")
end
unit.finish()
