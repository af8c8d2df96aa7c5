-- Reads SVG path data into lines, so that an icon can be pasted from any set that is drawn with strokes.
local CURVE_PIECES = 6
local ARC_STEP = math.pi / 8
local ARGUMENT_COUNTS = { m = 2, l = 2, h = 1, v = 1, c = 6, s = 4, q = 4, t = 2, a = 7, z = 0 }

---@class ui.Pen
---@field lines number[][] each as x1, y1, x2, y2 and so on
---@field x number
---@field y number
---@field handle? number[] the last control point, which a smooth curve mirrors

---@param pen ui.Pen
---@param x number
---@param y number
local function line_to(pen, x, y)
  local line = pen.lines[#pen.lines]
  line[#line + 1] = x
  line[#line + 1] = y
  pen.x, pen.y = x, y
end

---@param controls number[]
---@param share number
---@return number
local function bezier(controls, share)
  local values = { table.unpack(controls) }
  for count = #values - 1, 1, -1 do
    for index = 1, count do
      values[index] = values[index] + share * (values[index + 1] - values[index])
    end
  end
  return values[1]
end

---@param pen ui.Pen
---@param points number[]
local function curve_through(pen, points)
  local xs, ys = { pen.x }, { pen.y }
  for index = 1, #points, 2 do
    xs[#xs + 1], ys[#ys + 1] = points[index], points[index + 1]
  end
  for piece = 1, CURVE_PIECES do
    line_to(pen, bezier(xs, piece / CURVE_PIECES), bezier(ys, piece / CURVE_PIECES))
  end
  pen.handle = { xs[#xs - 1], ys[#ys - 1] }
end

---@param pen ui.Pen
---@param numbers number[] two radii, a tilt in degrees, the large and sweep flags, and the end
local function arc_to(pen, numbers)
  local wide, high, tilt, large, sweep, x, y = table.unpack(numbers)
  local cos, sin = math.cos(math.rad(tilt)), math.sin(math.rad(tilt))
  -- Half the chord, where the ellipse is a unit circle.
  local across = (cos * (x - pen.x) + sin * (y - pen.y)) / (2 * wide)
  local down = (cos * (y - pen.y) - sin * (x - pen.x)) / (2 * high)
  local half = math.sqrt(across ^ 2 + down ^ 2)
  if not (half > 0 and half < math.huge) then
    return line_to(pen, x, y)
  end
  local radius = math.max(half, 1)
  local turn = 2 * math.asin(half / radius)
  turn = (large ~= 0 and 2 * math.pi - turn or turn) * (sweep ~= 0 and 1 or -1)
  local first = math.atan(down, across) - turn / 2 - (sweep ~= 0 and 1 or -1) * math.pi / 2
  local start_x, start_y, pieces = pen.x, pen.y, math.ceil(math.abs(turn) / ARC_STEP)
  for piece = 1, pieces - 1 do
    local angle = first + turn * piece / pieces
    local along = radius * wide * (math.cos(angle) - math.cos(first))
    local aside = radius * high * (math.sin(angle) - math.sin(first))
    line_to(pen, start_x + cos * along - sin * aside, start_y + sin * along + cos * aside)
  end
  line_to(pen, x, y)
end

---@param pen ui.Pen
---@param command string in lower case
---@param numbers number[] absolute
local function obey(pen, command, numbers)
  local handle = pen.handle or { pen.x, pen.y }
  pen.handle = nil
  if command == "m" then
    table.insert(pen.lines, {})
  end
  if command == "m" or command == "l" then
    line_to(pen, numbers[1], numbers[2])
  elseif command == "h" or command == "v" then
    line_to(pen, command == "h" and numbers[1] or pen.x, command == "v" and numbers[1] or pen.y)
  elseif command == "s" or command == "t" then
    curve_through(pen, { 2 * pen.x - handle[1], 2 * pen.y - handle[2], table.unpack(numbers) })
  elseif command == "a" then
    arc_to(pen, numbers)
  else
    curve_through(pen, numbers)
  end
end

---@param pen ui.Pen
---@param command string
---@param numbers number[]
local function make_absolute(pen, command, numbers)
  for index = command == "a" and 6 or 1, #numbers do
    local is_y = command == "v" or (command ~= "h" and (#numbers - index) % 2 == 0)
    numbers[index] = numbers[index] + (is_y and pen.y or pen.x)
  end
end

---Numbers may run together, as in `1.5.5-2`, and so may an arc's flags.
---@param text string
---@param command string
---@return number[]?
local function read_numbers(text, command)
  local numbers, position = {}, text:match("^[%s,]*()")
  while position <= #text do
    local place = #numbers % 7 + 1
    local is_flag = command == "a" and (place == 4 or place == 5)
    local word, after = text:match(is_flag and "^([01])[%s,]*()" or "^([+-]?%d*%.?%d*)[%s,]*()", position)
    if not tonumber(word or "") then
      return nil
    end
    numbers[#numbers + 1], position = tonumber(word), after
  end
  return numbers
end

---Nil if the data is not a path.
---@param data string
---@return number[][]?
return function(data)
  local pen = { lines = {}, x = 0, y = 0 }
  for letter, text in data:gmatch("(%a)(%A*)") do
    local command = letter:lower()
    local count, numbers = ARGUMENT_COUNTS[command], read_numbers(text, command)
    if not count or not numbers or (command ~= "m" and not pen.lines[1]) then
      return nil
    elseif command == "z" then
      line_to(pen, pen.lines[#pen.lines][1], pen.lines[#pen.lines][2])
    elseif #numbers == 0 or #numbers % count ~= 0 then
      return nil
    end
    for first = 1, #numbers, math.max(count, 1) do
      local own = { table.unpack(numbers, first, first + count - 1) }
      if letter == letter:lower() then
        make_absolute(pen, command, own)
      end
      obey(pen, command == "m" and first > 1 and "l" or command, own)
    end
  end
  return pen.lines[1] and pen.lines or nil
end
