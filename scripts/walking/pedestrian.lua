-- The stock walker: how fast it goes in a crowd, and when it crosses.
local JAMMED = 5.4 -- people to a square metre
local MARGIN = 1.5 -- s to spare on a gap
local PATIENCE = 30 -- s at a kerb after which it steps out anyway, and drivers have to stop
local LONG_RED = 45 -- s at signals after which it takes a gap, for they may be resting on green
local LONGEST_RED = 90 -- s after which it takes the signals to be broken
local LONG_QUEUE = 12 -- s that a driver has stood after which newcomers let the traffic by
local SLOW_WALK = 1 -- m/s
local DRIVERS_TURN = 12 -- s for which they do, beyond what it takes to clear the crossing

-- Weidmann's curve.
---@param density number
---@return number
local function pace(density)
  return 1 - math.exp(-1.913 * (1 / density - 1 / JAMMED))
end

---@param offer byway.CrossingOffer
---@return boolean
local function cross(offer)
  local has_gap = offer.gap > offer.seconds + MARGIN
  if offer.signal then -- those who turn across it give way
    return offer.signal == "closed" or offer.waited > (has_gap and LONG_RED or LONGEST_RED)
  elseif offer.queued > LONG_QUEUE and offer.waited < DRIVERS_TURN + offer.length / SLOW_WALK then
    return false
  end
  return offer.marked or has_gap or offer.waited > PATIENCE
end

byway.define.look("pedestrian", {
  shadow = 0.12,
  colours = { "#d6453a", "#2f6fc0", "#e08a1e", "#2a9479", "#7b55b5", "#39424e", "#c9508a" },
  parts = function(size)
    local side, head = size.width / 2, 0.105
    local shoulders = { { -size.back, -side }, { size.front, -side }, { size.front, side }, { -size.back, side } }
    local crown = { { -head, -head }, { 1.4 * head, -head }, { 1.4 * head, head }, { -head, head } }
    return {
      { outline = shoulders, rounding = 0.14, paint = true },
      { outline = crown, rounding = head, colour = "#4a3628" },
    }
  end,
})

byway.define.walker("pedestrian", {
  look = "pedestrian",
  speed = 1.34,
  spread = 0.14,
  pace = pace,
  cross = cross,
  rough = 1.6,
  shared = 4,
  gap_delay = 1.2,
  marked_delay = 0.2,
  signal_delay = 1.6,
})

byway.define.default("walker", "pedestrian")
