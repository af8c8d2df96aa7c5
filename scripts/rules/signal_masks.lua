-- A junction's turns as texts with one letter for each, which the core reads quickly. Junctions that are alike share
-- them, so each combination is worked out once.
local masks = {}

---@class signals.Phase
---@field green_mask string the turns that are green in it
---@field call_mask string those whose traffic asks for it
---@field green number? seconds, in a fixed plan
---@field is_protected boolean? it only serves turns across oncoming traffic

local ONE = ("1"):byte()

-- A `1` for each turn that is listed, and a `0` for each other.
---@param count integer
---@param turns byway.Turn[]
---@return string
local function make(count, turns)
  local letters = {}
  for index = 1, count do
    letters[index] = "0"
  end
  for _, turn in ipairs(turns) do
    letters[turn.index] = "1"
  end
  return table.concat(letters)
end

---@param mask string
---@param turn byway.Turn
---@return boolean
function masks.has(mask, turn)
  return mask:byte(turn.index) == ONE
end

---@param junction byway.Junction
---@param mask string
---@return byway.Turn[]
function masks.turns(junction, mask)
  local turns = {}
  for index, turn in ipairs(junction.turns) do
    turns[#turns + 1] = mask:byte(index) == ONE and turn or nil
  end
  return turns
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

---The seconds for which a fixed plan shows a phase.
---@param phase signals.Phase
---@param params table
---@return number
function masks.fixed_green(phase, params)
  return phase.green or phase.is_protected and params.protected_green or params.green
end

---A city has thousands of signals, so their phases keep no list of turns.
---@param junction byway.Junction
---@param drafts signals.Draft[]
---@return signals.Phase[]
function masks.pack(junction, drafts)
  local count, phases = #junction.turns, {}
  for index, draft in ipairs(drafts) do
    phases[index] = {
      green_mask = make(count, draft.turns),
      call_mask = make(count, draft.callers),
      green = draft.green,
      is_protected = draft.is_protected,
    }
  end
  return phases
end

return masks
