-- Numbers and names as people read them.
local units = {}

units.KILOMETRES_PER_HOUR = 3.6 -- in a metre a second

---@param seconds number
---@return string
function units.clock(seconds)
  local whole = math.floor(seconds + 1e-6)
  return ("%d:%02d:%02d"):format(math.floor(whole / 3600), math.floor(whole / 60) % 60, whole % 60)
end

---@param seconds number
---@return string
function units.duration(seconds)
  local whole = math.floor(seconds + 0.5)
  if math.abs(seconds) < 9.95 then
    return ("%.1f s"):format(seconds):gsub("%.0 ", " "):gsub("^%-0 ", "0 ") .. ""
  elseif whole < 120 then
    return ("%d s"):format(whole)
  end
  return ("%d min %d s"):format(math.floor(whole / 60), whole % 60)
end

---How long ago something was.
---@param seconds number
---@return string
function units.age(seconds)
  for _, unit in ipairs({ { 86400, "day" }, { 3600, "hour" }, { 60, "minute" } }) do
    if seconds >= unit[1] then
      return units.count(math.floor(seconds / unit[1]), unit[2]) .. " ago"
    end
  end
  return "just now"
end

---@param speed number in metres a second
---@return string
function units.speed(speed)
  return ("%.0f km/h"):format(speed * units.KILOMETRES_PER_HOUR)
end

---@param metres number
---@return string
function units.length(metres)
  return metres < 999.5 and ("%.0f m"):format(metres) or ("%.1f km"):format(metres / 1000)
end

---@param bytes number
---@return string
function units.size(bytes)
  return bytes < 1e6 and ("%.0f kB"):format(math.ceil(bytes / 1e3)) or ("%.1f MB"):format(bytes / 1e6)
end

---@param count integer
---@param noun string
---@return string
function units.count(count, noun)
  local digits = ("%d"):format(count):reverse():gsub("%d%d%d", "%0,")
  return ("%s %s%s"):format(digits:reverse():gsub("^,", ""), noun, count == 1 and "" or "s")
end

---An id as words: `mymod:articulated_bus` is "articulated bus".
---@param id string
---@return string
function units.words(id)
  return (id:gsub("^.*:", ""):gsub("_", " "))
end

local LABELS = { all_way_stop = "All-way stop", give_way_right = "Give way to the right" }

---The same, to begin a sentence or a label.
---@param id string
---@return string
function units.label(id)
  return LABELS[id] or (units.words(id):gsub("^%l", string.upper))
end

---For a list or a choice.
---@param ids string[]
---@return ui.Item[]
function units.items(ids)
  local items = {}
  for index, id in ipairs(ids) do
    items[index] = { value = id, label = units.label(id) }
  end
  return items
end

---@param path string
---@return string name, string folder
function units.split_path(path)
  local folder, name = path:match("^(.-)/?([^/]*)/?$")
  return name, folder
end

return units
