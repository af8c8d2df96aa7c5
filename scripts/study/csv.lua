-- Tables as people and spreadsheets save them.
local csv = {}

---@class csv.Row
---@field line integer on which it begins
---@field cells string[] trimmed

---@class csv.Table
---@field header csv.Row
---@field rows csv.Row[] those below the header that are neither blank nor a mere rule

local SEPARATORS = { ",", ";", "\t", "|" }
local SPACES = { "\u{A0}", "\u{202F}", "\u{2009}" } -- that spreadsheets put between thousands
local HOUR, MINUTE = 3600, 60
local MOST_CELLS, MOST_MEBIBYTES = 100000, 4 -- so much can be read and used within a world's budget

-- Text that is not UTF-8 is taken for Latin-1, as older spreadsheets write it.
---@param text string
---@return string
local function normalise(text)
  if not utf8.len(text) then
    text = text:gsub("[\x80-\xFF]", function(byte)
      return utf8.char(byte:byte())
    end)
  end
  for _, space in ipairs(SPACES) do
    text = text:gsub(space, " ")
  end
  text = text:gsub("\r\n?", "\n")
  return text:sub(-1) == "\n" and text or text .. "\n"
end

-- A quote that is never closed is kept as text.
---@param text string
---@param at integer
---@param separator string
---@return string cell, integer stop the position of the separator or line break that ends it
local function read_cell(text, at, separator)
  local quoted, after = "", text:match('^ *"()', at)
  while after do
    local piece, rest = text:match('^([^"]*)"()', after)
    if not piece then
      quoted, after = "", nil
    elseif text:sub(rest, rest) == '"' then
      quoted, after = quoted .. piece .. '"', rest + 1
    else
      quoted, at, after = quoted .. piece, rest, nil
    end
  end
  local plain, stop = text:match("^([^\n" .. separator .. "]*)()", at)
  return (quoted .. plain):match("^%s*(.-)%s*$"), stop
end

---@param text string
---@param separator string
---@param file string for errors
---@return csv.Row[]
local function split(text, separator, file)
  local rows, at, line, count = {}, 1, 1, 0
  while at <= #text do
    local cells, start = {}, at
    repeat
      local cell, stop = read_cell(text, at, separator)
      cells[#cells + 1], at, count = cell, stop + 1, count + 1
      if count > MOST_CELLS then
        error(("%s:%d: the table passes the limit of %d cells"):format(file, line, MOST_CELLS), 0)
      end
    until text:sub(stop, stop) == "\n"
    if table.concat(cells):find("[^%p%s]") and not cells[1]:find("^#") then
      table.insert(rows, { line = line, cells = cells })
    end
    line = line + select(2, text:sub(start, at - 1):gsub("\n", ""))
  end
  return rows
end

---Finds the separator with which some row is a header, and passes over any titles above that.
---@param text string
---@param is_header fun(cells: string[]): boolean
---@param file string for errors
---@return csv.Table?
function csv.parse(text, is_header, file)
  if #text > MOST_MEBIBYTES * 2 ^ 20 then
    error(("%s:1: the table passes the limit of %d MiB"):format(file, MOST_MEBIBYTES), 0)
  end
  text = normalise(text)
  for _, separator in ipairs(SEPARATORS) do
    local rows = text:find(separator, 1, true) and split(text, separator, file) or {}
    for index, row in ipairs(rows) do
      if is_header(row.cells) then
        return { header = row, rows = table.move(rows, index + 1, #rows, 1, {}) }
      end
    end
  end
  return nil
end

---A number with a decimal point or comma, and perhaps marks between its thousands; or nil and why not.
---@param text string
---@return number?, string?
function csv.number(text)
  if text:find("^[1-9]%d?%d?[.,]%d%d%d$") then
    return nil, ("'%s' could be read in two ways; write it with no mark between the thousands"):format(text)
  end
  local digits = text:gsub("(%d)[ '](%d%d%d)", "%1%2"):gsub("^(%d+)[.,](%d%d%d[.,]%d%d?)$", "%1%2"):gsub(",", ".")
  local number = digits:find("^[-+]?[%d.]+[eE]?[-+]?%d*$") and tonumber(digits) or nil
  return number, not number and ("'%s' is not a number"):format(text) or nil
end

---Seconds since midnight, from a time such as "08:15", "8:15:30" or "5:15 pm"; nil for any other text.
---@param text string
---@return integer?
function csv.clock(text)
  local hours, minutes, rest = text:lower():match("^(%d%d?)[:h]([0-5]%d)(.*)$")
  if not hours then
    return nil
  end
  local seconds = rest:match("^:([0-5]%d)")
  local half = rest:sub(seconds and 4 or 1):gsub("[ .]", "")
  local hour = tonumber(hours)
  if (half == "am" or half == "pm") and hour <= 12 then
    hour = hour % 12 + (half == "pm" and 12 or 0)
  elseif half ~= "" or hour > 24 then
    return nil
  end
  return hour * HOUR + tonumber(minutes) * MINUTE + tonumber(seconds or 0)
end

return csv
