-- Exporting from the window, as GeoJSON.
local air = require("air")
local export = require("ground.export")
local ui = require("ui.kit")
local units = require("ui.units")

---@class ground.Layer
---@field id string
---@field label string
---@field about string
---@field write fun(path: string): string, integer, number? the path, the count of features, and the size of a cell
---@field needs_air? boolean

---@type ground.Layer[]
local LAYERS = {
  {
    id = "roads",
    label = "Roads",
    about = "Centre lines, with their flows and delays.",
    write = function(path)
      return export.roads(path, true)
    end,
  },
  { id = "ground", label = "Ground cover", about = "Grass, scrub, earth and water.", write = byway.ground.export },
  {
    id = "ground",
    label = "Ground cover in view",
    about = "A large map is exported coarsely, and a part of it more finely.",
    write = function(path)
      local west, north = byway.view.to_world(0, 0)
      local east, south = byway.view.to_world(byway.view.size())
      return byway.ground.export(path, { area = { west, south, east, north } })
    end,
  },
}
for _, gas in ipairs(air.GASES) do
  LAYERS[#LAYERS + 1] = {
    id = gas.id,
    label = gas.name,
    about = ("Bands from %g %s up."):format(gas.bands[1], gas.unit),
    needs_air = true,
    write = function(path)
      return export.pollution(path, gas.id)
    end,
  }
end

---@param layer ground.Layer
local function ask_where(layer)
  local title = (byway.view.status().title or "World"):gsub("/", "-")
  local request = { title = "Export " .. layer.label:lower(), writing = true, endings = ".geojson" }
  request.name = ("%s %s.geojson"):format(title, layer.id)
  byway.window.pick(request, function(path)
    local done, written, count, cell = ui.attempt(layer.write, path)
    if done then
      local detail = cell and (", in cells of %g m,"):format(cell) or ""
      ui.notify(("Saved %s%s to %s"):format(units.count(count, "feature"), detail, written))
    end
  end)
end

local function build()
  for _, layer in ipairs(LAYERS) do
    local enabled = not layer.needs_air or air.exists()
    if ui.button(layer.label, { icon = "export", wide = true, enabled = enabled, tip = layer.about }) then
      ui.close_dialog()
      ask_where(layer)
    end
  end
  if not air.exists() then
    ui.text("For the gases, take up the Air tool and let the traffic run.", { faint = true })
  end
  if not select(3, byway.geo.position(0, 0)) then
    ui.text("This map was not imported, so it is placed at latitude 0, longitude 0.", { faint = true })
  end
end

byway.define.command("export_geojson", {
  about = "Export as GeoJSON…",
  order = 8,
  run = function()
    ui.dialog({ title = "Export as GeoJSON", width = 340, build = build })
  end,
})
