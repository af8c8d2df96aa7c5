-- Geometry of vehicles' bodies, worked out from their parts alone.
local bodies = {}

function bodies.point(part, ahead, left)
  local cos, sin = math.cos(part.heading), math.sin(part.heading)
  return { part.x + ahead * cos - left * sin, part.y + ahead * sin + left * cos }
end

-- Points round a part's outline, its corners and both ends of its axle among them.
function bodies.outline(part)
  local points = {}
  for _, ahead in ipairs({ part.front, part.front / 2, 0, -part.back }) do
    table.insert(points, bodies.point(part, ahead, part.width / 2))
    table.insert(points, bodies.point(part, ahead, -part.width / 2))
  end
  return points
end

local function distance_to(part, point)
  local dx, dy = point[1] - part.x, point[2] - part.y
  local ahead = dx * math.cos(part.heading) + dy * math.sin(part.heading)
  local aside = math.abs(dy * math.cos(part.heading) - dx * math.sin(part.heading))
  local along = math.max(ahead - part.front, -part.back - ahead, 0)
  return math.sqrt(along ^ 2 + math.max(aside - part.width / 2, 0) ^ 2)
end

-- Body to body; infinite unless both are on the road.
function bodies.gap(one, other)
  local least = math.huge
  for _, a in ipairs(one.parts) do
    for _, b in ipairs(other.parts) do
      for _, pair in ipairs({ { a, b }, { b, a } }) do
        for _, point in ipairs(bodies.outline(pair[1])) do
          least = math.min(least, distance_to(pair[2], point))
        end
      end
    end
  end
  return least
end

function bodies.place(road, at, direction)
  return { road = road, at = at, direction = direction or "forward" }
end

return bodies
