-- The overlay of what buildings are for.
local USES = require("buildings.uses")

local define, map, sketch = byway.define, byway.map, byway.sketch

---@type {changes: integer?, list: byway.Building[]}
local known = { list = {} }

define.overlay("uses", {
  name = "Uses",
  about = "What each building is for.",
  order = 80,
  legend = { USES.home, USES.work, USES.shop },
  draw = function()
    if known.changes ~= map.history().changes then
      known = { changes = map.history().changes, list = map.buildings() }
    end
    local west, north = byway.view.to_world(0, 0)
    local east, south = byway.view.to_world(byway.view.size())
    for _, building in ipairs(known.list) do
      local use, x, y = USES[building.use], building.x, building.y
      if use and x > west and x < east and y > south and y < north then
        sketch.circle(x, y, math.sqrt(building.size) / 3, { colour = use.colour })
      end
    end
  end,
})
