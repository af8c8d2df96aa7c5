-- The tool that zones streets, and places and removes buildings.
local buildings = require("buildings")
local edits = require("tools.edits")
local styles = require("buildings.styles")
local theme = require("ui.theme")
local ui = require("ui.kit")
local USES = require("buildings.uses")

local define, map, sketch = byway.define, byway.map, byway.sketch

local ZONING_RANGE = 30 -- m beyond a street's edge
local STRIP_WIDTH = 14 -- m
local HINTS = {
  Zone = "Click a street to line it, beside it for one side, or a building to change its use.",
  Place = "Click beside a street.",
  Remove = "Click a building to remove it.",
}

local state = byway.view.memory("buildings.tool")
state.mode, state.style = state.mode or "Zone", state.style or "mixed"

---What is under the pointer.
---@type {building: byway.Area?, lot: byway.Area?, road: byway.Road?, side: integer?}
local target = {}

---@param pointer byway.Pointer
local function aim(pointer)
  local building, lot = buildings.at(pointer.x, pointer.y)
  local road = not building and map.nearest_road(pointer.x, pointer.y, ZONING_RANGE) or nil
  local is_beside = road and road:distance_to(pointer.x, pointer.y) > road.width / 2
  target = { building = building, lot = lot, road = road }
  target.side = road and is_beside and buildings.side_of(road, pointer.x, pointer.y) or nil
end

local function zone()
  local style = styles.by_id[state.style]
  if target.building then
    map.change(target.building, { use = assert(style, "choose one kind of building, to give this one its use").use })
  elseif target.road then
    assert(buildings.can_front(target.road), "buildings need a pavement for their doors")
    assert(buildings.grow({ { road = target.road, style = state.style, side = target.side } }) > 0, "there is no room")
  end
end

---@param pointer byway.Pointer
local function click(pointer)
  aim(pointer)
  if state.mode == "Zone" then
    edits.make(target.building and "Change a building's use" or "Zone a street", zone)
  elseif state.mode == "Place" then
    edits.make("Place a building", function()
      assert(buildings.place(pointer.x, pointer.y, state.style))
    end)
  else
    edits.make("Remove a building", function()
      buildings.remove(pointer.x, pointer.y)
    end)
  end
  aim(pointer)
end

---@param pointer byway.Pointer?
local function draw(pointer)
  local building, road = target.building, target.road
  if not pointer then
    return
  elseif building and state.mode == "Remove" then
    sketch.polygon((target.lot or building).outline, { colour = theme.ALARM .. "70" })
  elseif building and state.mode == "Zone" then
    local use = USES[building.use]
    sketch.polygon(building.outline, { colour = theme.ACCENT .. "70" })
    ui.callout(use and use.label or "No use", building.x, building.y)
  elseif road and state.mode == "Zone" and edits.exists(road) then
    for side = -1, 1, 2 do
      if (target.side or side) == side then
        sketch.path(
          road,
          { colour = theme.ACCENT .. "50", metres = STRIP_WIDTH },
          side * (road.width + STRIP_WIDTH) / 2
        )
      end
    end
  end
end

local STYLE_ITEMS = {}
for index, id in ipairs(buildings.STYLES) do
  STYLE_ITEMS[index] = { value = id, label = id == "mixed" and "Mixed" or styles.by_id[id].name }
end

define.tool("buildings", {
  name = "Buildings",
  about = "Zone streets for homes, workplaces and shops, or place and remove single buildings.",
  icon = "M3 11 L12 4 L21 11 M5.5 9.5 L5.5 20 L18.5 20 L18.5 9.5 M10 20 L10 14 L14 14 L14 20",
  shortcut = "z",
  order = 35,
  hover = aim,
  click = click,
  draw = draw,
  hint = function()
    return HINTS[state.mode]
  end,
  options = function()
    state.mode = ui.choice("", state.mode, { "Zone", "Place", "Remove" })
    if state.mode ~= "Remove" then
      state.style = ui.dropdown("Kind", state.style, STYLE_ITEMS)
    end
  end,
})
