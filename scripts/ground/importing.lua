-- Importing a land-cover raster: the player checks what each of its classes becomes.
local legends = require("ground.legends")
local maths = require("maths")
local ui = require("ui.kit")
local units = require("ui.units")

local draw, ground, view = byway.draw, byway.ground, byway.view

local importing = {}

local SWATCH = 28

---@type ui.Item[]
local COVERS = {}
for index, id in ipairs(legends.ORDER) do
  COVERS[index] = { value = id, label = legends.COVERS[id].label }
end

---@class ground.Import
---@field path string
---@field facts byway.RasterFacts
---@field covers table<number, string>
---@field cell number m, for a raster that is not on the globe

---One that is not on the globe goes in the middle of the view.
---@param job ground.Import
local function carry_out(job)
  local width, height = view.size()
  local x, y = view.to_world(width / 2, height / 2)
  local east, north = job.facts.columns * job.cell / 2, job.facts.rows * job.cell / 2
  local area = not job.facts.on_globe and { x - east, y - north, x + east, y + north } or nil
  local options = { classes = legends.classes(job.covers), area = area }
  local done, left, bottom, right, top = ui.attempt(ground.import, job.path, options)
  if not done then
    return
  end
  ui.close_dialog()
  ui.notify(("Imported %s by %s of ground"):format(units.length(right - left), units.length(top - bottom)))
  if #byway.map.roads() == 0 or x < left or x > right or y < bottom or y > top then
    view.look_at((left + right) / 2, (bottom + top) / 2, math.max(right - left, (top - bottom) * width / height))
  end
end

---@param job ground.Import
---@param class {value: number, cells: integer, colour: string?}
local function class_row(job, class)
  if class.colour then
    local swatch = ui.area("Colour", SWATCH, SWATCH)
    draw.box(swatch.x, swatch.y, SWATCH, SWATCH, { colour = class.colour, rounding = 6 })
  end
  local share = 100 * class.cells / (job.facts.columns * job.facts.rows)
  job.covers[class.value] = ui.dropdown(("%.10g  (%.1f%%)"):format(class.value, share), job.covers[class.value], COVERS)
end

---@param job ground.Import
local function build(job)
  ui.text(("%d by %d cells. Each value becomes:"):format(job.facts.columns, job.facts.rows), { faint = true })
  for _, class in ipairs(job.facts.values) do
    ui.row(class_row, job, class)
  end
  if not job.facts.on_globe then
    ui.text("It does not say where on the globe it lies, so it goes in the middle of the view.", { faint = true })
    job.cell = ui.slider("Size of a cell", job.cell, 0.5, 100, { step = 0.5, unit = "m" })
  end
  if ui.button("Import", { primary = true, wide = true }) then
    carry_out(job)
  end
end

---@param path string that the player has picked or dropped
function importing.offer(path)
  local read, facts = ui.attempt(ground.survey, path)
  local name = units.split_path(path)
  if read and not (facts.values and facts.values[1]) then
    local cause = facts.values and "has no data" or "has over 255 values, so it is not a map of classes"
    ui.notify(("%s %s"):format(name, cause), { warning = true })
  elseif read then
    local cell = maths.clamp(facts.cell, 0.5, 100)
    local job = { path = path, facts = facts, covers = legends.guess(facts.values), cell = cell }
    ui.dialog({
      title = name,
      build = function()
        build(job)
      end,
    })
  end
end

importing.ENDINGS = ".tif .tiff .png .asc"

byway.define.command("import_ground", {
  about = "Import land cover…",
  order = 7,
  run = function()
    byway.window.pick({ title = "Land cover", endings = importing.ENDINGS }, importing.offer)
  end,
})

return importing
