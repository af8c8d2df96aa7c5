-- Stops, platforms and level crossings on the map.
local state = require("transit.state")

local sketch, view, ways = byway.sketch, byway.view, byway.ways

local LEAST_ZOOM = 0.9 -- pixels to a metre
local HALF_GAUGE = 0.72 -- m
local STEEL, PLATFORM, POST, WHITE, RED, UNLIT = "#8f9299", "#cfc9bd", "#2a2c31", "#f6f6f2", "#ff2d20", "#5a2420"
local SWING_SECONDS, FLASH_SECONDS = 3, 0.5
local STRIPES, RAISED_SHARE = 5, 0.12 -- of its length that an upright arm shows from above
local KERB_TO_POST = 0.6 -- m
local URGENCY = { open = 1, closing = 2, closed = 3 }

---@param place {x: number, y: number, heading: number}
---@param ahead number
---@param left number
---@return number[]
local function beside(place, ahead, left)
  local cos, sin = math.cos(place.heading), math.sin(place.heading)
  return { place.x + ahead * cos - left * sin, place.y + ahead * sin + left * cos }
end

---@param place {x: number, y: number}
---@return boolean
local function is_in_view(place)
  local x, y = view.to_screen(place.x, place.y)
  local width, height = view.size()
  return math.abs(x - width / 2) < width and math.abs(y - height / 2) < height
end

---@param site byway.CrossingSite
local function draw_rails(site)
  for _, left in ipairs({ -HALF_GAUGE, HALF_GAUGE }) do
    local rail = {}
    for index, point in ipairs(site.line) do
      local from, to = site.line[math.max(index - 1, 1)], site.line[math.min(index + 1, #site.line)]
      rail[index] =
        beside({ x = point[1], y = point[2], heading = math.atan(to[2] - from[2], to[1] - from[1]) }, 0, left)
    end
    sketch.line(rail, { colour = STEEL, metres = 0.14, width = 0.6, beneath = true, level = site.level })
  end
end

---@param barrier table
---@param crossing byway.LevelCrossing
local function draw_barrier(barrier, crossing)
  local side = byway.map.driving_side() == "left" and 1 or -1
  local post = side * (barrier.width / 2 + (barrier.at_kerb and KERB_TO_POST or 0))
  local swung = math.min(crossing.seconds / SWING_SECONDS, 1)
  local is_rising = crossing.aspect == "open" and crossing.seconds < byway.time()
  local down = crossing.aspect == "closed" and swung or is_rising and 1 - swung or 0
  local reach = (-side * barrier.width / 2 - post) * math.max(math.sin(down * math.pi / 2), RAISED_SHARE)
  for stripe = 1, (barrier.at_kerb or down > 0) and STRIPES or 0 do
    local from, to = post + reach * (stripe - 1) / STRIPES, post + reach * stripe / STRIPES
    local style = { colour = stripe % 2 == 1 and RED or WHITE, metres = 0.35, width = 2 }
    sketch.line({ beside(barrier, 0, from), beside(barrier, 0, to) }, style)
  end
  if barrier.at_kerb then
    sketch.line({ beside(barrier, 0, post), beside(barrier, 0, post + side * 1.9) }, { colour = POST, metres = 1 })
    for lamp = 0, 1 do
      local is_lit = crossing.aspect ~= "open" and math.floor(byway.time() / FLASH_SECONDS) % 2 == lamp
      local x, y = table.unpack(beside(barrier, 0, post + side * (0.5 + 0.9 * lamp)))
      sketch.circle(x, y, is_lit and 0.5 or 0.3, { colour = is_lit and RED or UNLIT })
    end
  end
end

---The crossings of a double track share their barriers, which show the more closed, longer closed or later open.
---@param crossing byway.LevelCrossing
---@param rival byway.LevelCrossing
---@return boolean
local function prevails(crossing, rival)
  if crossing.aspect ~= rival.aspect then
    return URGENCY[crossing.aspect] > URGENCY[rival.aspect]
  elseif crossing.aspect == "closed" then
    return crossing.seconds > rival.seconds
  end
  return crossing.seconds < rival.seconds
end

local function draw_crossings()
  local shown = {}
  for number, crossing in ipairs(ways.crossings()) do
    local site = ways.site(number)
    if not site.water and site.level >= 0 then
      draw_rails(site)
    end
    for _, barrier in ipairs(site.barriers) do
      local key = ("%.0f %.0f"):format(barrier.x, barrier.y)
      if not shown[key] or prevails(crossing, shown[key].crossing) then
        shown[key] = { barrier = barrier, crossing = crossing }
      end
    end
  end
  for _, each in pairs(shown) do
    if is_in_view(each.barrier) then
      draw_barrier(each.barrier, each.crossing)
    end
  end
end

---@param kind string
---@return number? metres none for a bus, which stops at the kerb
local function platform_length(kind)
  local definition = byway.definition("vehicle", kind)
  return definition.runs_on and definition.length * (1 + #(definition.trailers or {}))
end

---@param stop transit.Stop
---@param line transit.Line
local function draw_stop(stop, line)
  local length = platform_length(line.kind)
  if length then
    local style = { colour = PLATFORM, metres = 3, beneath = true, level = stop.level }
    sketch.line({ beside(stop, -length / 2, 0), beside(stop, length / 2, 0) }, style)
  end
  sketch.circle(stop.x, stop.y, 1.15, { colour = WHITE })
  sketch.circle(stop.x, stop.y, 0.9, { colour = line.colour })
  sketch.line({ beside(stop, -0.55, 0), beside(stop, 0.55, 0) }, { colour = WHITE, metres = 0.35, width = 0.5 })
end

byway.define.widget("transit", {
  order = -40,
  draw = function()
    if view.status().pixels_per_metre < LEAST_ZOOM or view.orbit() > 0 then
      return
    end
    draw_crossings()
    for _, stop in pairs(state.get().stops) do
      if is_in_view(stop) then
        draw_stop(stop, state.get().lines[stop.line])
      end
    end
  end,
})
