-- One direction of a street, carried on straight through its junctions, and a record of all that drives along it.
local maths = require("maths")

local watch = byway.watch

local corridor = {}

corridor.SECONDS = 120 -- of trajectories that are kept

local REACH = 500 -- metres each way from the lane that was picked
local STRAIGHT_ON = math.rad(40)
local LONGEST_RUN = 15 -- samples
local WINDOW, SECTION, MOST_SECTIONS, MOST_STATES = 10, 50, 6, 360

---@class ui.Stretch
---@field track byway.Lane|byway.Turn
---@field start number along the corridor
---@field scale number from its own metres to the corridor's

---@class ui.Run a piece of one vehicle's trajectory, at about one speed
---@field id integer
---@field grade integer
---@field points number[] times and distances in turn
---@field speeds number[]

---@class ui.Corridor
---@field stretches ui.Stretch[]
---@field length number
---@field lanes number how many, on average
---@field limit number
---@field junctions number[] their distances
---@field runs ui.Run[]
---@field open table<integer, ui.Run> by vehicle
---@field states number[][] density, flow, the time, and the section's start
---@field sums {count: integer, speed: number}[] by section, over this window
---@field samples integer in this window
---@field time number of the last sample

---@param lane byway.Lane
---@return byway.Lane[]
local function abreast(lane)
  local lanes = {}
  for _, other in ipairs(lane.road.lanes) do
    lanes[#lanes + 1] = other.forward == lane.forward and other:shares_users(lane) and other or nil
  end
  return lanes
end

---@param lane byway.Lane
---@param onwards boolean
---@return byway.Lane?
local function straightest(lane, onwards)
  local road, best, least = lane.road, nil, STRAIGHT_ON
  local junction = (lane.forward == onwards and road.to or road.from).junction
  if not junction then
    return nil
  end
  for _, turn in ipairs(junction.turns) do
    local near, far = onwards and turn.entry or turn.exit, onwards and turn.exit or turn.entry
    local angle = #junction.arms == 2 and turn.from ~= turn.to and 0 or math.abs(turn.angle)
    if near.road == road and near.forward == lane.forward and far:shares_users(lane) and angle < least then
      best, least = far, angle
    end
  end
  return best
end

---@param picked byway.Lane
---@return byway.Lane[]
local function chain_through(picked)
  local chain, seen = { picked }, { [picked.road] = true }
  for _, onwards in ipairs({ true, false }) do
    local lane, length = straightest(picked, onwards), picked.length / 2
    while lane and not seen[lane.road] and length < REACH do
      table.insert(chain, onwards and #chain + 1 or 1, lane)
      seen[lane.road], length = true, length + lane.length
      lane = straightest(lane, onwards)
    end
  end
  return chain
end

---Adds the turns from these lanes to the next road of the chain, and gives their length.
---@param own ui.Corridor
---@param lanes byway.Lane[]
---@param next_lane byway.Lane
---@return number
local function add_turns(own, lanes, next_lane)
  local length
  for _, lane in ipairs(lanes) do
    for _, turn in ipairs(lane.turns) do
      if turn.exit.road == next_lane.road and turn.exit.forward == next_lane.forward then
        length = length or turn.length
        table.insert(own.stretches, { track = turn, start = own.length, scale = length / math.max(turn.length, 0.01) })
      end
    end
  end
  return length or 0
end

---@param picked byway.Lane
---@return ui.Corridor
function corridor.through(picked)
  local own = { stretches = {}, length = 0, limit = picked.road.speed, junctions = {} }
  local chain, lane_metres = chain_through(picked), 0
  for index, first in ipairs(chain) do
    local lanes, start, road = abreast(first), own.length, first.road
    for _, lane in ipairs(lanes) do
      table.insert(own.stretches, { track = lane, start = start, scale = first.length / math.max(lane.length, 0.01) })
    end
    own.length = own.length + first.length
    local junction = (first.forward and road.to or road.from).junction
    own.junctions[#own.junctions + 1] = junction and #junction.arms > 2 and own.length or nil
    own.length = own.length + add_turns(own, lanes, chain[index + 1] or chain[1])
    lane_metres = lane_metres + #lanes * (own.length - start)
  end
  own.length = math.max(own.length, 1)
  own.lanes = math.max(lane_metres / own.length, 1)
  own.runs, own.open, own.states, own.sums, own.samples, own.time = {}, {}, {}, {}, 0, byway.time()
  return own
end

---From 1, for a speed near the limit, to 4 for a standstill.
---@param share number
---@return integer
local function grade_of(share)
  return share >= 0.6 and 1 or share >= 0.3 and 2 or share >= 0.08 and 3 or 4
end

---@param own ui.Corridor
---@param last ui.Run?
---@param vehicle {id: integer, distance: number, speed: number}
---@return ui.Run
local function extend(own, last, vehicle)
  local grade, run = grade_of(vehicle.speed / own.limit), last
  local goes_on = last and vehicle.distance >= last.points[#last.points] - 1
  if not run or not goes_on or run.grade ~= grade or #run.speeds >= LONGEST_RUN then
    run = { id = vehicle.id, grade = grade, points = {}, speeds = {} }
    if last and goes_on then
      table.move(last.points, #last.points - 1, #last.points, 1, run.points)
    end
    table.insert(own.runs, run)
  end
  table.move({ own.time, vehicle.distance }, 1, 2, #run.points + 1, run.points)
  table.insert(run.speeds, vehicle.speed)
  return run
end

---As Edie has it: density is the time spent, and flow the distance driven, over the area of a box in time and space.
---@param own ui.Corridor
---@param sections integer
local function close_window(own, sections)
  local metres = own.length / sections
  for section = 1, sections do
    local sums, area = own.sums[section], own.samples * metres * own.lanes
    if sums then
      table.insert(own.states, { 1000 * sums.count / area, 3600 * sums.speed / area, own.time, (section - 1) * metres })
    end
    if #own.states > MOST_STATES then
      table.remove(own.states, 1)
    end
  end
  own.sums, own.samples = {}, 0
end

---Once a second.
---@param own ui.Corridor
function corridor.sample(own)
  local open, sections = {}, maths.clamp(math.floor(own.length / SECTION), 1, MOST_SECTIONS)
  own.time, own.samples = byway.time(), own.samples + 1
  for _, stretch in ipairs(own.stretches) do
    for _, vehicle in ipairs(watch.vehicles_on(stretch.track)) do
      vehicle.distance = stretch.start + vehicle.distance * stretch.scale
      open[vehicle.id] = extend(own, own.open[vehicle.id], vehicle)
      local section = maths.clamp(math.ceil(vehicle.distance / own.length * sections), 1, sections)
      local sums = own.sums[section] or { count = 0, speed = 0 }
      own.sums[section], sums.count, sums.speed = sums, sums.count + 1, sums.speed + vehicle.speed
    end
  end
  local kept = {}
  for _, run in ipairs(own.runs) do
    kept[#kept + 1] = run.points[#run.points - 1] > own.time - corridor.SECONDS and run or nil
  end
  own.runs, own.open = kept, open
  if own.samples >= WINDOW then
    close_window(own, sections)
  end
end

return corridor
