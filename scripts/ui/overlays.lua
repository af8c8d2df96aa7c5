-- The overlay on show, its legend in the bottom left corner, and the panel that chooses it.
local catalogue = require("ui.catalogue")
local keys = require("ui.keys")
local layout = require("ui.kit.layout")
local theme = require("ui.theme")
local ui = require("ui.kit")

local define, draw, view = byway.define, byway.draw, byway.view

local overlays = {}

local memory = view.memory("ui.overlays")

---@return string?
function overlays.current()
  return catalogue.find("overlay", memory.id) and memory.id
end

---Shows an overlay, or with no id none.
---@param id? string
function overlays.show(id)
  if id then
    byway.definition("overlay", id) -- so that a misspelt one fails here
  end
  memory.id = id
end

---@param legend {colour: string, label: string}[]
local function add_swatches(legend)
  local style = theme.lettering(theme.INK, 11)
  for _, swatch in ipairs(legend) do
    local x, y = layout.place(draw.measure(swatch.label, style) + 20, 16)
    draw.box(x, y + 2, 12, 12, { colour = swatch.colour, rounding = 3 })
    draw.text(swatch.label, x + 16, y + 8, style)
  end
end

define.widget("overlay", {
  order = -30,
  draw = function()
    if overlays.current() then
      view.call("overlay", memory.id, "draw")
    end
  end,
})

define.widget("legend", {
  order = 19,
  draw = function(_, height)
    local overlay = catalogue.find("overlay", memory.id)
    if overlay and overlay.legend then
      local place = { x = theme.MARGIN, y = height - theme.MARGIN, anchor_y = 1, padding = 9, gap = 4 }
      ui.card("legend", place, function()
        ui.text(overlay.name, { bold = true, size = 12 })
        ui.row(add_swatches, overlay.legend)
      end)
    end
  end,
})

define.panel("overlays", {
  title = "Overlays",
  about = "Colour the streets by what is happening on them.",
  icon = "layers",
  shortcut = "shift+o",
  order = 10,
  build = function()
    local items = { { value = "", label = "None" } }
    for _, overlay in ipairs(catalogue.list("overlay")) do
      items[#items + 1] = { value = overlay.id, label = overlay.name, key = keys.of("overlay/" .. overlay.id) }
    end
    local id = ui.list("Overlay", items, overlays.current() or "")
    overlays.show(id ~= "" and id or nil)
    local overlay = catalogue.find("overlay", id)
    if overlay and overlay.about then
      ui.text(overlay.about, { faint = true })
    end
  end,
})

keys.teach("overlay", function(id)
  overlays.show(overlays.current() ~= id and id or nil)
end)

return overlays
