-- When to pull out: round parked cars and other obstacles, and past slower vehicles.
local define = byway.define

local REACTION, BRAKING = 1, 3 -- of an oncoming driver who comes upon one passing a standing vehicle

-- Oncoming traffic has priority, but nobody waits for ever, and a group that is going through stays together.
---@param me table
---@param offer byway.PassOffer
---@return boolean
local function goes_round(me, offer)
  local follows_group = offer.in_group > 0 and offer.in_group < me.group_size
  return follows_group or offer.oncoming_time > offer.seconds or offer.waited > me.obstacle_patience
end

-- Enough to be back in before meeting somebody who is just out of sight.
---@param me table
---@param offer byway.PassOffer
---@return number
local function sight_needed(me, offer)
  local limit = offer.speed_limit
  if offer.lead_speed == 0 then
    return offer.distance + limit * REACTION + limit ^ 2 / (2 * BRAKING)
  end
  return (offer.speed + limit) * (offer.seconds + me.passing_margin)
end

define.passing("careful", {
  params = { passing_margin = 1, straight_enough = 200, obstacle_patience = 15, group_size = 6, side_gap = 0.5 },
  decide = function(me, offer)
    if offer.obstacle then
      return goes_round(me, offer)
    elseif offer.begun then
      return offer.oncoming_time > offer.seconds
    elseif offer.solid_line and offer.against_traffic then
      return false
    end
    return not offer.against_traffic
      or offer.radius >= me.straight_enough
        and offer.sight >= sight_needed(me, offer)
        and offer.oncoming_time > offer.seconds + me.passing_margin
  end,
})

define.default("passing", "careful")
