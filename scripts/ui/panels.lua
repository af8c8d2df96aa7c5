-- Down the right edge: a button for each panel, and beneath them the panels that are open.
local card = require("ui.kit.card")
local catalogue = require("ui.catalogue")
local keys = require("ui.keys")
local theme = require("ui.theme")
local ui = require("ui.kit")

local view = byway.view

local panels = {}

local MARGIN, GAP = theme.MARGIN, theme.GAP
local BUTTON, INSET, SPACING = 36, 4, 2
local WIDTH, TOP, BOTTOM_ROOM, LEAST_HEIGHT = 312, 62, 68, 200
local LEAST_TITLE = 200 -- pixels that the buttons leave to the menu and the title

---@type table<string, integer|false> by id: when it was opened, as a count
local opened = view.memory("ui.panels")
local openings = view.memory("ui.panel_count")

---@param id string
---@return boolean
function panels.is_open(id)
  local panel = catalogue.find("panel", id)
  return panel ~= nil and (opened[id] == nil and panel.open or opened[id]) and true or false
end

---@param id string
---@param open? boolean true by default
function panels.show(id, open)
  byway.definition("panel", id) -- so that a misspelt one fails here
  openings.count = (openings.count or 0) + 1
  opened[id] = open ~= false and openings.count
end

---@param panel ui.Entry
local function fill(panel)
  if ui.title(panel.title) then
    panels.show(panel.id, false)
  end
  view.call("panel", panel.id, "build", ui)
end

---Those that have a button. A narrow window has room for only the first few, and the rest are found by searching.
---@param width number of the window
---@return ui.Entry[]
local function panels_on_bar(width)
  local room = width - 2 * MARGIN - LEAST_TITLE - GAP - 2 * INSET - BUTTON
  local most = math.floor(room / (BUTTON + SPACING))
  local shown = {}
  for _, panel in ipairs(catalogue.list("panel")) do
    if panel.icon and #shown < most then
      table.insert(shown, panel)
    end
  end
  return shown
end

---@param width number of the window
---@return number
function panels.bar_width(width)
  return #panels_on_bar(width) * (BUTTON + SPACING) + BUTTON + 2 * INSET
end

---@param width number of the window
local function add_buttons(width)
  for _, panel in ipairs(panels_on_bar(width)) do
    local look = { icon = panel.icon, icon_only = true, flat = true, size = BUTTON, tip = panel.about }
    look.selected, look.key = panels.is_open(panel.id), keys.of("panel/" .. panel.id)
    if ui.button(panel.title, look) then
      panels.show(panel.id, not look.selected)
    end
  end
  local look = { icon = "search", icon_only = true, flat = true, size = BUTTON, key = keys.of("palette") }
  if catalogue.find("command", "palette") and ui.button("Search", look) then
    view.perform("palette")
  end
end

---Those that are open. Where they cannot all have a useful height, the longest open are closed.
---@param room number
---@return ui.Entry[]
local function open_panels(room)
  local open, needed, oldest = {}, -GAP, nil
  for _, panel in ipairs(catalogue.list("panel")) do
    if panels.is_open(panel.id) then
      open[#open + 1] = panel
      needed = needed + math.min(card.full_height("panel/" .. panel.id), LEAST_HEIGHT) + GAP
      oldest = oldest and (opened[oldest.id] or 0) <= (opened[panel.id] or 0) and oldest or panel
    end
  end
  if needed > room and oldest and #open > 1 then
    opened[oldest.id] = false
    return open_panels(room)
  end
  return open
end

---The height to which the tallest panels are cut, so that all fit.
---@param open ui.Entry[]
---@param room number
---@return number
local function fair_height(open, room)
  local heights = {}
  for index, panel in ipairs(open) do
    heights[index] = card.full_height("panel/" .. panel.id)
  end
  table.sort(heights)
  room = room - GAP * (#open - 1)
  for index, height in ipairs(heights) do
    if height * (#heights - index + 1) > room then
      return math.floor(room / (#heights - index + 1))
    end
    room = room - height
  end
  return math.huge
end

byway.define.widget("panels", {
  order = 21,
  draw = function(width, height)
    if not view.status().interactive then
      return
    end
    local bar = { x = width - MARGIN, y = MARGIN, anchor_x = 1, padding = INSET, gap = SPACING }
    ui.card("panels", bar, ui.row, add_buttons, width)
    local room = math.max(height - TOP - BOTTOM_ROOM, 90)
    local open = open_panels(room)
    local place = { x = width - MARGIN, y = TOP, anchor_x = 1, width = WIDTH, most_height = fair_height(open, room) }
    for _, panel in ipairs(open) do
      place.y = place.y + ui.card("panel/" .. panel.id, place, fill, panel).height + GAP
    end
  end,
})

keys.teach("panel", function(id)
  panels.show(id, not panels.is_open(id))
end)

return panels
