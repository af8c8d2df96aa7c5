-- MOBIL, by Kesting, Treiber and Helbing: change lane when you gain more than, politely weighed, the others lose.
local define = byway.define

local NEEDED = 3 -- the route gain of a change that the route cannot do without

-- What the route adds to the incentive. It grows as the road runs out.
---@param offer byway.Offer
---@return number
local function route_incentive(offer)
  local urgency = 60 / (20 + offer.distance_left)
  if offer.route_gain >= NEEDED then
    return 1 + 4 * urgency
  elseif offer.route_gain < 0 then
    return offer.route_gain * (0.2 + urgency)
  end
  return offer.route_gain * (0.5 + urgency)
end

define.lane_choice("mobil", {
  -- The kerb's pull is above the threshold, or nobody would move back after passing.
  params = { politeness = 0.2, threshold = 0.2, safe_brake = 4, kerb_bias = 0.25, reserved_bias = 0.6 },
  change = function(me, offer)
    if math.min(offer.new_follower_acceleration, offer.own_acceleration) < -me.safe_brake then
      return 0
    end
    local gain = offer.own_gain + me.politeness * (offer.new_follower_gain + offer.old_follower_gain)
    local bias = (offer.towards_kerb and me.kerb_bias or -me.kerb_bias) + offer.reserved * me.reserved_bias
    return gain + bias + route_incentive(offer) - me.threshold
  end,
})

define.default("lane_choice", "mobil")
