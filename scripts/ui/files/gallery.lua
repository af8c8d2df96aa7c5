-- The Open dialog: the bundled worlds with their pictures, the player's own files, and how to get a real town.
local icons = require("ui.icons")
local theme = require("ui.theme")
local ui = require("ui.kit")
local units = require("ui.units")

local draw, view, window = byway.draw, byway.view, byway.window

local gallery = {}

local WIDTH, LEAST_TILE, GAP, CAPTION = 880, 190, 8, 82
local WORLD_ENDINGS = ".byway .osm .pbf .gz .bz2 .xml .lua map" -- the Overpass API calls its file just "map"
local EXPORT_PAGE = "https://www.openstreetmap.org/export"
local TABS = {
  { value = "worlds", label = "Worlds", icon = "world" },
  { value = "files", label = "Your files", icon = "clock" },
  { value = "town", label = "Your own town", icon = "export" },
}
local STEPS = {
  { "Find your town", "Go to openstreetmap.org and zoom in until the view is a kilometre or two across." },
  {
    "Export it",
    "Press Export at the top of the page, and then the blue Export button. If it says that there are too many nodes, "
      .. "use the Overpass API link beneath it.",
  },
  { "Drop it here", "Drag the file map.osm onto this window. Streets, signals and buildings come with it." },
}

---@param world string
local function open(world)
  ui.close_dialog()
  window.open(world)
end

---@param world {name: string, title: string?, about: string}
---@param width number
local function show_tile(world, width)
  local picture_height = math.floor((width - 12) * 9 / 16)
  local tile = ui.area(world.name, picture_height + CAPTION, width, { button = true })
  local x, y = tile.x + 6, tile.y + 6
  if tile.hovered then
    draw.box(tile.x, tile.y, tile.width, tile.height, { colour = theme.PALE_ACCENT, rounding = 10 })
  end
  if not draw.world(world.name, x, y, width - 12, picture_height) then
    draw.box(x, y, width - 12, picture_height, { colour = theme.CONTROL, rounding = theme.ROUNDING })
    icons.draw("world", tile.x + width / 2, y + picture_height / 2, 32, theme.DISABLED_INK)
  end
  local title, about = theme.lettering(theme.INK, 13, true), { colour = theme.FAINT_INK, size = 11 }
  local lines = theme.wrap(world.about, width - 12, about)
  lines[3] = lines[4] and theme.shorten(table.concat(lines, " ", 3), width - 12, about) or lines[3]
  draw.text(theme.shorten(world.title or units.label(world.name), width - 12, title), x, y + picture_height + 14, title)
  draw.text(table.concat(lines, "\n", 1, math.min(#lines, 3)), x, y + picture_height + 25, about)
  if tile.clicked then
    open(world.name)
  end
end

local function show_worlds()
  local worlds, columns = window.worlds(), math.max(math.floor((ui.room() + GAP) / (LEAST_TILE + GAP)), 1)
  local width = math.floor((ui.room() + GAP) / columns - GAP)
  table.sort(worlds, function(one, other)
    return (one.name == "town" and "" or one.name) < (other.name == "town" and "" or other.name)
  end)
  ui.row(function()
    for _, world in ipairs(worlds) do
      show_tile(world, width)
    end
  end)
end

---@return {title: string, items: ui.Item[]}[]
local function find_files()
  local recent, saved = {}, {}
  for index, path in ipairs(window.recent()) do
    local name, folder = units.split_path(path)
    recent[index] = { value = path, label = name, note = folder, icon = "file" }
  end
  for index, save in ipairs(byway.saves.list()) do
    local note = ("%s  ·  %s  ·  %s"):format(save.title or "", units.clock(save.time), units.age(save.age))
    saved[index] = { value = save.path, label = save.name, note = note, icon = "save" }
  end
  return { { title = "Recent", items = recent }, { title = "Saves and autosaves", items = saved } }
end

---@param groups {title: string, items: ui.Item[]}[]
local function show_files(groups)
  for _, group in ipairs(groups) do
    ui.heading(group.title)
    if not group.items[1] then
      ui.text("None yet.", { faint = true })
    end
    local path = ui.list(group.title, group.items, nil, { rows = 6 })
    if path then
      open(path)
    end
  end
end

local function show_town()
  for number, step in ipairs(STEPS) do
    ui.heading(("%d.  %s"):format(number, step[1]))
    ui.text(step[2])
  end
  ui.space(4)
  if ui.button("Copy the address of the export page") then
    view.copy(EXPORT_PAGE)
    ui.notify("Copied " .. EXPORT_PAGE)
  end
  local small_print = "For a whole city, cut a .osm.pbf file from a regional extract with osmium extract. "
  ui.text(
    small_print .. "The data is © OpenStreetMap contributors, under the Open Database Licence.",
    { faint = true }
  )
end

function gallery.browse()
  ui.close_dialog()
  window.pick({ title = "Open a save, a map or a world script", endings = WORLD_ENDINGS }, window.open)
end

function gallery.open()
  local tab, files = "worlds", nil
  local function build()
    ui.row(function()
      tab = ui.choice("", tab, TABS)
      ui.separator()
      if ui.button("Browse…", { icon = "folder" }) then
        gallery.browse()
      end
      if ui.button("Empty world", { icon = "file" }) then
        ui.close_dialog()
        window.new()
      end
    end)
    if tab == "worlds" then
      show_worlds()
    elseif tab == "files" then
      files = files or find_files()
      show_files(files)
    else
      show_town()
    end
  end
  ui.dialog({ title = "Open", width = WIDTH, top = 84, build = build })
end

return gallery
