-- A profile's lanes side by side, as seen looking along the road.
local icons = require("ui.icons")
local theme = require("ui.theme")
local ui = require("ui.kit")

local draw, map = byway.draw, byway.map

local cross_section = {}

local HEIGHT, LABEL_HEIGHT = 40, 16
local MIRRORED = { left = "right", right = "left", through = "through" }
local ARROWS =
  { forward = "M12 19V5M6 11l6-6 6 6", backward = "M12 5v14M6 13l6 6 6-6", both = "M12 4v16M7 9l5-5 5 5M7 15l5 5 5-5" }

---A copy with its lanes as they lie on this map, whichever side that drives on.
---@param profile byway.Profile
---@return byway.Profile
function cross_section.as_built(profile)
  local mirrors = map.driving_side() == "left" and not profile.fixed
  local built = {}
  for key, value in pairs(profile) do
    built[key] = value
  end
  built.lanes, built.fixed, built.extends = {}, true, nil
  for _, lane in ipairs(profile.lanes) do
    local copy = {}
    for key, value in pairs(lane) do
      copy[key] = value
    end
    copy.width, copy.turns = lane.width or byway.definition("lane", lane.use).width, lane.turns and {}
    for index, turn in ipairs(lane.turns or {}) do
      copy.turns[index] = mirrors and MIRRORED[turn] or turn
    end
    table.insert(built.lanes, mirrors and 1 or #built.lanes + 1, copy)
  end
  return built
end

---How far the middle of a lane lies to the left of the road's centre line.
---@param profile byway.Profile as built
---@param index integer
---@return number
function cross_section.offset(profile, index)
  local across, left, right, own = 0, nil, nil, 0
  for number, lane in ipairs(profile.lanes) do
    own = number == index and across + lane.width / 2 or own
    if not byway.definition("lane", lane.use).raised then
      left, right = left or across, across + lane.width
    end
    across = across + lane.width
  end
  return ((left or 0) + (right or across)) / 2 - own
end

---@param lane byway.ProfileLane
---@param x number
---@param y number
---@param width number
local function draw_lane(lane, x, y, width)
  local kind = byway.definition("lane", lane.use)
  local colour = byway.definition("surface", lane.surface or kind.surface).colour
  local top = kind.raised and 0 or 4
  draw.box(x, y + top, math.max(width - 1, 1), HEIGHT - top, { colour = colour, rounding = 2 })
  if lane.direction and width > 12 then
    local ink = tonumber(colour:sub(4, 5), 16) > 0x90 and theme.INK or theme.WHITE
    icons.draw(ARROWS[lane.direction], x + width / 2, y + HEIGHT / 2 + 2, math.min(18, width - 2), ink)
  end
  local style, text = theme.lettering(theme.FAINT_INK, 11, false, 0.5), ("%.3g"):format(lane.width)
  if draw.measure(text, style) < width then
    draw.text(text, x + width / 2, y + HEIGHT + LABEL_HEIGHT / 2 + 2, style)
  end
end

---Draws it, and gives the area and the lane that is under the pointer or nearest to it.
---@param profile byway.Profile as built
---@param selected? integer
---@return ui.Area, integer
function cross_section.show(profile, selected)
  local area, total = ui.area("Cross-section", HEIGHT + LABEL_HEIGHT), 0
  for _, lane in ipairs(profile.lanes) do
    total = total + lane.width
  end
  local scale = math.min(area.width / total, 24)
  local x, pointed = area.x + (area.width - total * scale) / 2, 1
  for index, lane in ipairs(profile.lanes) do
    local width = lane.width * scale
    draw_lane(lane, x, area.y, width)
    draw.name("Lane " .. index, x, area.y, width, HEIGHT)
    if index == selected then
      draw.box(x, area.y, width - 1, HEIGHT, { colour = theme.SERIES[5], rounding = 3, width = 3 })
    end
    pointed = area.pointer_x >= x and index or pointed
    x = x + width
  end
  return area, pointed
end

---A row that raises and lowers a level.
---@param level integer
---@return integer level, boolean changed
function cross_section.level_choice(level)
  local given = level
  ui.row(function()
    if ui.button("Lower", { icon = "down", icon_only = true, tip = "Below the ground is a tunnel." }) then
      level = level - 1
    end
    if ui.button("Raise", { icon = "up", icon_only = true, tip = "Above the ground is a bridge." }) then
      level = level + 1
    end
    ui.text(given == 0 and "On the ground" or (given > 0 and "Bridge, level %d" or "Tunnel, level %d"):format(given))
  end)
  return level, level ~= given
end

return cross_section
