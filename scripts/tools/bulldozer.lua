-- Removing roads with a click.
local edits = require("tools.edits")
local theme = require("ui.theme")

---@type byway.Road?
local hovered

---@param pointer byway.Pointer
local function aim(pointer)
  hovered = byway.map.nearest_road(pointer.x, pointer.y, edits.ROAD_PIXELS * pointer.metres_per_pixel)
end

byway.define.tool("bulldozer", {
  name = "Bulldoze",
  about = "Remove roads. Those on them drive off first.",
  icon = "bulldoze",
  shortcut = "b",
  order = 40,
  hint = "Click a road to remove it.",
  hover = aim,

  click = function(pointer)
    aim(pointer)
    if hovered then
      edits.remove(hovered, { hovered })
    end
  end,

  draw = function(pointer)
    if pointer and hovered and edits.exists(hovered) then
      edits.mark_road(hovered, theme.ALARM .. "70")
    end
  end,
})
