-- Random choices that owe nothing to the world's seed, so that the town is always the same town.

---@class town.Dice
---@field private seed integer
---@field private state integer
local Dice = {}
Dice.__index = Dice

local MULTIPLIER, MODULUS = 48271, 2147483647 -- Park and Miller's minimal standard generator

---@param seed integer above 0
---@return town.Dice
function Dice.new(seed)
  local dice = setmetatable({ seed = seed }, Dice)
  dice:restart()
  return dice
end

---A module is loaded once but may build many towns, so it begins each with this.
---@param seed? integer in place of the one that it had
function Dice:restart(seed)
  self.seed = seed or self.seed
  self.state = self.seed * MULTIPLIER % MODULUS
end

---@param low number
---@param high number
---@return number
function Dice:between(low, high)
  self.state = self.state * MULTIPLIER % MODULUS
  return low + (high - low) * self.state / MODULUS
end

---@param share number
---@return boolean
function Dice:chance(share)
  return self:between(0, 1) < share
end

---@generic T
---@param list T[]
---@return T
function Dice:pick(list)
  return list[math.floor(self:between(0, #list)) + 1]
end

return Dice
