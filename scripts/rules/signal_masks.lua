-- A junction's turns as texts with one letter for each, which the core reads quickly. Junctions that are alike share
-- them, so each combination is worked out once.
local masks = {}

-- A `1` for each turn that is in the set, and a `0` for each other.
---@param count integer
---@param set boolean[] by turn index
---@return string
local function make(count, set)
  local letters = {}
  for index = 1, count do
    letters[index] = set[index] and "1" or "0"
  end
  return table.concat(letters)
end

-- Combines two masks letter by letter.
---@param letters table<string, string> by the two letters that a turn has
---@return fun(first: string, second: string): string
local function combination(letters)
  local known = {}
  return function(first, second)
    known[first] = known[first] or {}
    if not known[first][second] then
      known[first][second] = first:gsub("()(.)", function(index, letter)
        return letters[letter .. second:sub(index, index)]
      end)
    end
    return known[first][second]
  end
end

---Those of the first that are not in the second.
masks.without = combination({ ["00"] = "0", ["01"] = "0", ["10"] = "1", ["11"] = "0" })
---Those in neither.
masks.neither = combination({ ["00"] = "1", ["01"] = "0", ["10"] = "0", ["11"] = "0" })

local common_green = combination({ ["00"] = "r", ["01"] = "r", ["10"] = "r", ["11"] = "G" })

---By stage, the aspects for what is green and what will be next. Turns that both serve stay green through the change.
masks.aspects = {
  green = common_green,
  amber = combination({ ["00"] = "r", ["01"] = "r", ["10"] = "y", ["11"] = "G" }),
  all_red = common_green,
}

---Gives each phase its masks.
---@param junction byway.Junction
---@param phases signals.Phase[]
function masks.add(junction, phases)
  local count = #junction.turns
  for _, phase in ipairs(phases) do
    local calls = {}
    for _, turn in ipairs(phase.callers) do
      calls[turn.index] = true
    end
    phase.green_mask, phase.call_mask = make(count, phase.is_green), make(count, calls)
  end
end

return masks
