-- Plane geometry. A point is `{x, y}`; a line or an outline is a list of points.
local shapes = {}

---A position and a direction, in which "along" and "left" are measured.
---@class town.Frame
---@field x number
---@field y number
---@field cos number
---@field sin number

local CURVE_STEP = 5 -- m between the points of a curve

---@param from number[]
---@param to number[]
---@return number
function shapes.distance(from, to)
  return math.sqrt((to[1] - from[1]) ^ 2 + (to[2] - from[2]) ^ 2)
end

---@param x number
---@param y number
---@param heading number
---@return town.Frame
function shapes.frame(x, y, heading)
  return { x = x, y = y, cos = math.cos(heading), sin = math.sin(heading) }
end

---Midway between two points, facing the second.
---@param from number[]
---@param to number[]
---@return town.Frame
function shapes.between(from, to)
  return shapes.frame((from[1] + to[1]) / 2, (from[2] + to[2]) / 2, math.atan(to[2] - from[2], to[1] - from[1]))
end

---@param frame town.Frame
---@param along number
---@param left number
---@return number[]
function shapes.point(frame, along, left)
  return { frame.x + along * frame.cos - left * frame.sin, frame.y + along * frame.sin + left * frame.cos }
end

---@param frame town.Frame
---@param along number
---@param left number
---@return town.Frame
function shapes.moved(frame, along, left)
  local point = shapes.point(frame, along, left)
  return { x = point[1], y = point[2], cos = frame.cos, sin = frame.sin }
end

---@param frame town.Frame
---@return town.Frame
function shapes.turned_left(frame)
  return { x = frame.x, y = frame.y, cos = -frame.sin, sin = frame.cos }
end

---@param frame town.Frame
---@param corners number[][] each `{along, left}`
---@return number[][]
function shapes.place(frame, corners)
  local outline = {}
  for index, corner in ipairs(corners) do
    outline[index] = shapes.point(frame, corner[1], corner[2])
  end
  return outline
end

---@param frame town.Frame its centre
---@param length number
---@param width number
---@return number[][]
function shapes.rectangle(frame, length, width)
  local along, left = length / 2, width / 2
  return shapes.place(frame, { { -along, -left }, { along, -left }, { along, left }, { -along, left } })
end

---@param x number
---@param y number
---@param radius number
---@param corners integer
---@return number[][]
function shapes.circle(x, y, radius, corners)
  local outline = {}
  for index = 1, corners do
    local angle = 2 * math.pi * index / corners
    outline[index] = { x + radius * math.cos(angle), y + radius * math.sin(angle) }
  end
  return outline
end

---The piece from knot `index` to the next of a smooth curve through all the knots, without its last point.
---@param knots number[][]
---@param index integer
---@param line number[][] to which the points are added
function shapes.add_span(knots, index, line)
  local from, to = knots[index], knots[index + 1]
  local length = shapes.distance(from, to)
  local leaving, arriving = shapes.between(knots[index - 1] or from, to), shapes.between(from, knots[index + 2] or to)
  local steps = math.ceil(length / CURVE_STEP)
  for step = 0, steps - 1 do
    local share = step / steps
    local blend = share * share * (3 - 2 * share)
    local out, back = length * share * (1 - share) ^ 2, length * share * share * (1 - share)
    table.insert(line, {
      from[1] + blend * (to[1] - from[1]) + out * leaving.cos - back * arriving.cos,
      from[2] + blend * (to[2] - from[2]) + out * leaving.sin - back * arriving.sin,
    })
  end
end

---@param knots number[][]
---@return number[][]
function shapes.curve(knots)
  local line = {}
  for index = 1, #knots - 1 do
    shapes.add_span(knots, index, line)
  end
  table.insert(line, knots[#knots])
  return line
end

---A smooth outline through the knots.
---@param knots number[][]
---@return number[][]
function shapes.loop(knots)
  local wrapped = { knots[#knots], table.unpack(knots) }
  table.move(knots, 1, 2, #wrapped + 1, wrapped)
  local outline = {}
  for index = 2, #knots + 1 do
    shapes.add_span(wrapped, index, outline)
  end
  return outline
end

---@param line number[][]
---@param left number
---@return number[][]
function shapes.offset(line, left)
  local beside = {}
  for index, point in ipairs(line) do
    local way = shapes.between(line[index - 1] or point, line[index + 1] or point)
    beside[index] = { point[1] - left * way.sin, point[2] + left * way.cos }
  end
  return beside
end

---The outline of a band along a line.
---@param line number[][]
---@param width number
---@return number[][]
function shapes.ribbon(line, width)
  local outline, back = shapes.offset(line, -width / 2), shapes.offset(line, width / 2)
  for index = #back, 1, -1 do
    table.insert(outline, back[index])
  end
  return outline
end

---@param outline number[][]
---@param x number
---@param y number
---@return boolean
function shapes.contains(outline, x, y)
  local inside, from = false, outline[#outline]
  for _, to in ipairs(outline) do
    if (from[2] > y) ~= (to[2] > y) and x < from[1] + (y - from[2]) * (to[1] - from[1]) / (to[2] - from[2]) then
      inside = not inside
    end
    from = to
  end
  return inside
end

---@param outline number[][]
---@return number west, number south, number east, number north
function shapes.bounds(outline)
  local west, south, east, north = math.huge, math.huge, -math.huge, -math.huge
  for _, point in ipairs(outline) do
    west, east = math.min(west, point[1]), math.max(east, point[1])
    south, north = math.min(south, point[2]), math.max(north, point[2])
  end
  return west, south, east, north
end

return shapes
