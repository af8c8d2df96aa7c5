-- Reads a table of counted trips from CSV.
local csv = require("study.csv")

local counts = {}

---@class study.Count
---@field from string|integer
---@field to string|integer
---@field count number? of vehicles between `start` and `stop`
---@field per_hour number? in place of `count`
---@field kind string?
---@field mix table<string, number>? in place of `kind`
---@field start number|string|nil seconds, or a clock time
---@field stop number|string|nil
---@field source string? where it was written, for errors

-- By heading, without case, spaces or punctuation.
local FIELDS = {
  from = "from",
  origin = "from",
  approach = "from",
  fromto = "from",
  to = "to",
  destination = "to",
  exit = "to",
  turn = "to",
  movement = "to",
  count = "count",
  vehicles = "count",
  perhour = "per_hour",
  vehh = "per_hour",
  kind = "kind",
  class = "kind",
  start = "start",
  starttime = "start",
  stop = "stop",
  stoptime = "stop",
  ["end"] = "stop",
  endtime = "stop",
  total = "ignored",
  note = "ignored",
  notes = "ignored",
  remark = "ignored",
  remarks = "ignored",
  comment = "ignored",
  comments = "ignored",
  [""] = "ignored",
}

---@param heading string
---@return string?
local function field_of(heading)
  return FIELDS[heading:lower():gsub("[%s%p]", "")]
end

---@param cells string[]
---@return boolean
local function is_header(cells)
  local has_from, headings = false, 0
  for _, cell in ipairs(cells) do
    has_from, headings = has_from or field_of(cell) == "from", headings + (cell ~= "" and 1 or 0)
  end
  return has_from and headings > 2
end

---@param source string
---@param problem string
local function refuse(source, problem)
  error(("%s: %s"):format(source, problem), 0)
end

---@class study.Columns
---@field at table<string, integer> by field
---@field others integer[] those that hold counts: each for a kind or, with no `to` column, for a destination

---@param headings string[]
---@param source string
---@return study.Columns
local function find_columns(headings, source)
  local at, others = {}, {}
  for index, heading in ipairs(headings) do
    local field = field_of(heading)
    if not field then
      table.insert(others, index)
    elseif at[field] and field ~= "ignored" then
      refuse(source, ("the columns '%s' and '%s' mean the same"):format(headings[at[field]], heading))
    else
      at[field] = index
    end
  end
  local has_amount = at.count or at.per_hour
  if has_amount and not at.to then
    refuse(source, "there is no 'to' column")
  elseif not has_amount and #others == 0 then
    refuse(source, "there is no 'count' or 'per_hour' column, nor one named for a kind of vehicle")
  end
  return { at = at, others = has_amount and {} or others }
end

---@param text string?
---@param source string
---@return number?
local function amount(text, source)
  if not text or text == "" then
    return nil
  end
  local number, problem = csv.number(text == "-" and "0" or text)
  return number or refuse(source, assert(problem))
end

-- "0815" and "8.15" are more likely clock times than seconds, so neither is guessed at.
---@param text string?
---@param source string
---@return number|string|nil
local function time(text, source)
  if not text or csv.clock(text) then
    return text
  end
  local seconds = not text:find("^0%d") and not text:find("[.,]%d*[1-9]") and csv.number(text)
  return seconds or refuse(source, ("'%s' is not a time; write it like 08:15, or as whole seconds"):format(text))
end

---@param cells string[]
---@param at table<string, integer>
---@param source string
---@return study.Count
local function read_count(cells, at, source)
  local function cell(field)
    local text = cells[at[field]]
    return text ~= "" and text or nil
  end
  return {
    from = cell("from"),
    to = cell("to"),
    kind = cell("kind") and cell("kind"):lower(),
    count = amount(cell("count"), source),
    per_hour = amount(cell("per_hour"), source),
    start = time(cell("start"), source),
    stop = time(cell("stop"), source),
    source = source,
  }
end

-- One count, or one for each filled cell of the other columns. With no times, those are flows an hour.
---@param list study.Count[]
---@param cells string[]
---@param headings string[]
---@param columns study.Columns
---@param source string
local function add_row(list, cells, headings, columns, source)
  local row = read_count(cells, columns.at, source)
  if #columns.others == 0 then
    table.insert(list, row)
  end
  for _, index in ipairs(columns.others) do
    local count = { from = row.from, to = row.to, kind = row.kind, start = row.start, stop = row.stop, source = source }
    if columns.at.to then
      count.kind = headings[index]:lower()
    else
      count.to = headings[index]
    end
    count[columns.at.stop and "count" or "per_hour"] =
      amount(cells[index], ("%s: under '%s'"):format(source, headings[index]))
    list[#list + 1] = (count.count or count.per_hour or 0) ~= 0 and count or nil
  end
end

---@param cells string[]
---@param headings string[]
---@return boolean
local function is_total_or_heading(cells, headings)
  local text = table.concat(cells, " ")
  return text == table.concat(headings, " ") or (text:lower() .. " "):find("^%s*totals?:? [%s%d%p]*$") ~= nil
end

---@param text string
---@param file string for errors
---@return study.Count[]
function counts.parse(text, file)
  local sheet = csv.parse(text, is_header, file)
  if not sheet then
    error(("%s:1: no row has headings such as from, to, count"):format(file), 0)
  end
  local list, headings = {}, sheet.header.cells
  local top = ("%s:%d"):format(file, sheet.header.line)
  local columns = find_columns(headings, top)
  for _, row in ipairs(sheet.rows) do
    local source = ("%s:%d"):format(file, row.line)
    if table.concat(row.cells, "", #headings + 1, #row.cells) ~= "" then
      refuse(source, "this row has more cells than there are headings")
    elseif not is_total_or_heading(row.cells, headings) then
      add_row(list, row.cells, headings, columns, source)
    end
  end
  if #list == 0 then
    refuse(top, "there are no counts below the headings")
  end
  return list
end

return counts
