-- Car-following models. Each gives an acceleration from the gap to the leader and the leader's speed.
local define = byway.define
local max, sqrt = math.max, math.sqrt

local STEP = 0.1

local variety =
  byway.setting("variety", { default = 1, min = 0, max = 3, about = "How much drivers differ; 0 for clones." })

-- A factor about 1. The sum of two draws makes extremes rare.
---@param spread number
---@return number
local function scatter(spread)
  return 1 + variety * spread * (math.random() + math.random() - 1)
end

---@param me table
local function vary(me)
  me.speed_factor = me.speed_factor * scatter(me.speed_spread)
  me.accel = me.accel * scatter(0.12)
  me.headway = me.headway * scatter(0.15)
  me.gap_factor = me.gap_factor * scatter(0.15)
  me.patience = me.patience * scatter(0.2)
end

---@param own table<string, number>
---@return table<string, number>
local function params(own)
  own.bend_accel = 2.5
  own.speed_factor = 1
  own.speed_spread = 0.08
  own.gap_factor = 1
  own.patience = 30
  return own
end

-- The Intelligent Driver Model of Treiber, Hennecke and Helbing.
define.driver("idm", {
  params = params({ accel = 1.5, brake = 2.0, headway = 1.0, min_gap = 2.0 }),
  vary = vary,
  accelerate = function(me, gap, lead_speed)
    local speed, accel = me.speed, me.accel
    local closing = speed * (speed - lead_speed) / (2 * sqrt(accel * me.brake))
    local wanted = me.min_gap + max(0, speed * me.headway + closing)
    local haste = (speed / me.desired_speed) ^ 2
    return accel * (1 - haste ^ 2 - (wanted / gap) ^ 2)
  end,
})

-- The speed from which a driver who reacts after one headway could still stop behind a leader who brakes alike.
---@param me table
---@param gap number
---@param lead_speed number
---@return number
local function safe_speed(me, gap, lead_speed)
  local lag = me.brake * me.headway
  return math.sqrt(lag ^ 2 + lead_speed ^ 2 + 2 * me.brake * math.max(0, gap - me.min_gap)) - lag
end

-- Gipps's model in its simplified form: the driver aims at the speed that is right one reaction time from now.
define.driver("gipps", {
  params = params({ accel = 1.5, brake = 1.5, headway = 1.0, min_gap = 2.0 }),
  vary = vary,
  accelerate = function(me, gap, lead_speed)
    local aim = math.min(me.speed + me.accel * me.headway, me.desired_speed, safe_speed(me, gap, lead_speed))
    return (aim - me.speed) / me.headway
  end,
})

-- Krauss's model as SUMO has it: the safe speed at once, less some random dawdling.
define.driver("krauss", {
  params = params({ accel = 2.6, brake = 4.5, headway = 1.0, min_gap = 2.0, dawdle = 0.5 }),
  vary = vary,
  accelerate = function(me, gap, lead_speed)
    local aim = math.min(me.speed + me.accel * STEP, me.desired_speed, safe_speed(me, gap, lead_speed))
    local next_speed = math.max(0, aim - me.dawdle * me.accel * STEP * math.random())
    return (next_speed - me.speed) / STEP
  end,
})

define.default(
  "driver",
  byway.setting("driver", {
    default = "idm",
    choices = { "idm", "gipps", "krauss" },
    about = "The model for vehicles that name none.",
  })
)
