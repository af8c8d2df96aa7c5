-- Why a vehicle waits, in plain words, and which function of which script decided it.
local units = require("ui.units")

local view, watch = byway.view, byway.watch

local reasons = {}

local LONGEST_QUEUE = 200
local CRAWLING = 1.5 -- metres a second

-- What follows "Waiting" or "Slowing". OTHER stands for the one that it waits for, and RULE for the junction's rule.
local WORDS = {
  signal = "for a green light",
  priority = "to give way to OTHER",
  room = "for room beyond the junction, so as not to block it",
  swing = "for OTHER to clear the ground that a long vehicle will sweep",
  rule = "until the RULE rule lets it go",
  crossing = "for OTHER, which was given the way first",
  lane_change = "for a gap in the next lane",
  courtesy = "to let OTHER go first",
  barrier = "for a train, a tram or a boat to cross",
  obstacle = "for something that is in its way",
  oncoming = "for OTHER to come through from the other end",
  stop = "at a stop of its own",
  walker = "for somebody on foot",
  road_works = "until the road works ahead are over",
}

-- The junction's function that has the say.
local DECIDERS = { signal = "update", priority = "yields", rule = "admit" }

---@param vehicle byway.Vehicle?
---@return string
local function name_of(vehicle)
  return vehicle and "the " .. units.words(vehicle.kind) or "other traffic"
end

---@param vehicle byway.Vehicle
---@return string
local function sentence(vehicle)
  local reason, is_slow = vehicle.reason, vehicle.speed < CRAWLING
  if not reason then
    return is_slow and "Pulling away." or "Driving freely."
  elseif reason == "leader" then
    return (is_slow and "Queueing behind %s ahead." or "Following %s ahead."):format(name_of(vehicle.waits_for))
  end
  local _, junction = watch.next_turn(vehicle)
  local names = { OTHER = name_of(vehicle.waits_for), RULE = junction and units.words(junction.kind) or "junction's" }
  local words = (WORDS[reason] or ("for " .. units.words(reason))):gsub("%u+", names)
  return ("%s %s."):format(is_slow and "Waiting" or "Slowing", words)
end

---The first in the queue, and how far ahead it is. Where the queue is a ring, there is none.
---@param vehicle byway.Vehicle
---@return byway.Vehicle?, integer
local function head_of_queue(vehicle)
  local head = vehicle
  for place = 0, LONGEST_QUEUE do
    local ahead = head.reason == "leader" and head.speed < CRAWLING and head.waits_for
    if not ahead then
      return head, place
    elseif ahead == vehicle then
      break
    end
    head = ahead
  end
  return nil, 0
end

---@param vehicle byway.Vehicle
---@return function?
local function decider_of(vehicle)
  local reason, kind = vehicle.reason, byway.definition("vehicle", vehicle.kind)
  local _, junction = watch.next_turn(vehicle)
  if DECIDERS[reason] then
    return junction and byway.definition("junction", junction.kind)[DECIDERS[reason]]
  elseif reason == "lane_change" then
    return byway.definition("lane_choice", kind.lane_choice or view.default("lane_choice")).change
  elseif reason == "leader" or not reason then
    return byway.definition("driver", kind.driver or view.default("driver")).accelerate
  end
end

---@class ui.Explanation
---@field text string
---@field cause? string what holds up the head of its queue
---@field head? byway.Vehicle
---@field decider? function none where it is the core that keeps bodies apart

---@param vehicle byway.Vehicle
---@return ui.Explanation
function reasons.explain(vehicle)
  local head, place = head_of_queue(vehicle)
  local explanation = { text = sentence(vehicle), decider = decider_of(head or vehicle) }
  if not head then
    explanation.cause = "The queue has no head: it goes all the way round."
  elseif place > 0 then
    local words = sentence(head):gsub("^%u", string.lower)
    local who = place == 1 and "That one" or ("At the front, %d ahead, %s"):format(place, name_of(head))
    explanation.head, explanation.cause = head, ("%s is %s"):format(who, words)
  end
  return explanation
end

return reasons
