-- The card of a walker: what it is doing and why. On the map: the way that it has yet to go.
local theme = require("ui.theme")
local ui = require("ui.kit")
local units = require("ui.units")

local sketch, walking = byway.sketch, byway.walking

local card = {}

local RING_PIXELS = 7
local DOINGS = {
  walking = "Walking.",
  waiting = "Waiting at the kerb for a chance to cross.",
  crossing = "Crossing the road.",
  staying = "Standing here for a while.",
  indoors = "About to come out.",
}

---@param id integer
---@return string
function card.title(id)
  local walker = walking.get(id)
  return ("%s %d"):format(walker and units.label(walker.kind) or "Walker", id)
end

---@param id integer
---@param style table
local function ring(id, style)
  local walker = walking.get(id)
  if walker then
    sketch.circle(walker.x, walker.y, math.max(0.5, RING_PIXELS / byway.view.status().pixels_per_metre), style)
  end
end

---@param id integer
function card.highlight(id)
  ring(id, { colour = theme.POINTED_AT, width = 1.5 })
end

---@param id integer
function card.mark(id)
  local walker = walking.get(id)
  local points = { walker and { walker.x, walker.y } }
  for _, point in ipairs(walking.way(id)) do
    table.insert(points, { point[1], point[2] })
  end
  if #points > 1 then
    sketch.line(points, { colour = theme.ROUTE, width = 2, arrow = true })
  end
  ring(id, { colour = theme.SELECTED, width = 2.5 })
end

---@param id integer
function card.fill(id)
  local walker = walking.get(id)
  if not walker then
    return ui.text("It is no longer on foot: it has arrived, or has boarded something.")
  end
  ui.value("Speed", ("%.1f km/h"):format(walker.speed * units.KILOMETRES_PER_HOUR))
  ui.value("Walked", units.length(walker.distance))
  ui.value("At the kerb for", walker.waited > 0 and units.duration(walker.waited) or "–")
  ui.separator()
  ui.text(DOINGS[walker.state], { bold = true })
end

return card
