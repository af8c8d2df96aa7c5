-- Reads the values of tags as mappers write them. Each function gives nil for a value that is absent or nonsense.
local values = {}

---@alias osm.Tags table<string, string>
---@alias osm.Side "left"|"right"

values.KILOMETRE_PER_HOUR = 1 / 3.6
local MILE_PER_HOUR, KNOT = 0.44704, 1852 / 3600
local FOOT, INCH = 0.3048, 0.0254
local SLOWEST, FASTEST = 0.5, 100 -- metres per second

local SPEED_UNITS = {
  [""] = values.KILOMETRE_PER_HOUR,
  ["km/h"] = values.KILOMETRE_PER_HOUR,
  kmh = values.KILOMETRE_PER_HOUR,
  kph = values.KILOMETRE_PER_HOUR,
  mph = MILE_PER_HOUR,
  knots = KNOT,
}
local LENGTH_UNITS = { [""] = 1, m = 1, cm = 0.01, ft = FOOT, ["'"] = FOOT }

-- Kilometres an hour for the words in values such as "DE:urban".
local NAMED_SPEEDS = {
  walk = 7,
  living_street = 10,
  bicycle_road = 30,
  urban = 50,
  rural = 80,
  nsl_restricted = 48,
  nsl_single = 96,
  nsl_dual = 112,
  motorway = 120,
  none = 130,
}

---@param number number?
---@param least number
---@param most number
---@return number?
local function within(number, least, most)
  return number and number >= least and number <= most and number or nil
end

---@param text string
---@param units table<string, number>
---@return number?
local function measure(text, units)
  local digits, unit = text:match("^%s*(%d+[.,]?%d*)%s*([^%s;]*)")
  local factor = digits and units[unit:lower()]
  return factor and tonumber((digits:gsub(",", "."))) * factor
end

---@param words string separated by spaces
---@return table<string, true>
function values.set(words)
  local set = {}
  for word in words:gmatch("%S+") do
    set[word] = true
  end
  return set
end

---The parts of a value between separators, without spaces, empty ones too.
---@param text string
---@param separator "|"|";"
---@return string[]
function values.split(text, separator)
  local parts = {}
  for part in (text:gsub("%s", "") .. separator):gmatch("(.-)" .. separator) do
    parts[#parts + 1] = part
  end
  return parts
end

---@param text string?
---@param least integer
---@param most integer
---@return integer?
function values.integer(text, least, most)
  local digits = text and text:match("^%s*([-+]?%d+)%s*$")
  return within(digits and math.tointeger(tonumber(digits)), least, most)
end

---@param text string? such as "30", "25 mph" or "NL:zone30"
---@return number? speed in metres per second
function values.speed(text)
  if not text then
    return nil
  end
  local zone = tonumber(text:match("zone:?(%d+)$") or text:match("^%u%u:(%d+)$") or "")
  local nominal = zone or NAMED_SPEEDS[text:match("^[%u-]*:?(.*)")]
  local unit = zone and text:match("^GB:") and MILE_PER_HOUR or values.KILOMETRE_PER_HOUR
  return within(nominal and nominal * unit or measure(text, SPEED_UNITS), SLOWEST, FASTEST)
end

---@param text string? such as "5.5", "5,5 m" or "12'6\""
---@param least number
---@param most number
---@return number? length in metres
function values.length(text, least, most)
  if not text then
    return nil
  end
  local feet, inches = text:match("^(%d+)'%s*(%d+)\"$")
  return within(feet and feet * FOOT + inches * INCH or measure(text, LENGTH_UNITS), least, most)
end

---The value of KEY:SIDE, or else of KEY:both, each followed by `suffix`.
---@param tags osm.Tags
---@param key string
---@param side osm.Side
---@param suffix string?
---@return string?
function values.on_side(tags, key, side, suffix)
  suffix = suffix or ""
  return tags[key .. ":" .. side .. suffix] or tags[key .. ":both" .. suffix]
end

return values
