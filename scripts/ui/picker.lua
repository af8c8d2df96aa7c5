-- The file picker. It runs by itself, in a Lua state that no mod is loaded into, over the window that asked for it.
local theme = require("ui.theme")
local ui = require("ui.kit")
local units = require("ui.units")

local window = byway.window

local ROWS = 10
local PLACES = { { "Saves", "~saves" }, { "Home", "~" }, { "Downloads", "~/Downloads" }, { "Working folder", "." } }

---@type byway.Pick?
local request
local folder, name = "/", ""
---@type ui.Item[], table<string, {folder: boolean}>
local items, entries = {}, {}
---@type string?, string? the path that the user has been warned of
local problem, warned_of

---@param file string
---@return boolean
local function has_ending(file)
  local endings = request and request.endings or ""
  for ending in endings:gmatch("%S+") do
    if file:lower():sub(-#ending) == ending then
      return true
    end
  end
  return endings == ""
end

---@param path string
---@return boolean
local function enter(path)
  local found, whole = window.pick_list(path)
  problem, warned_of = not found and ("%s: %s."):format(path, whole) or nil, nil
  if not found then
    return false
  end
  table.sort(found, function(one, other)
    return (one.folder and "0" or "1") .. one.name:lower() < (other.folder and "0" or "1") .. other.name:lower()
  end)
  folder, items, entries = whole, {}, {}
  for _, entry in ipairs(found) do
    entries[entry.name] = entry
    if entry.name:sub(1, 1) ~= "." and (entry.folder or has_ending(entry.name)) then
      local note = not entry.folder and units.size(entry.bytes) or nil
      items[#items + 1] = { value = entry.name, icon = entry.folder and "folder" or "file", note = note }
    end
  end
  return true
end

---@param file string
---@return string
local function within(file)
  return (folder == "/" and "" or folder) .. "/" .. file
end

---@param path string
local function answer(path)
  window.remember(request and request.writing and "folder.writing" or "folder.reading", (folder:gsub("%c", "?")))
  window.pick_answer(path)
end

---The name may also be a path, whole or from this folder.
---@param own byway.Pick
local function accept(own)
  local way, file = (name == "~" and "~/" or name):match("^(.*/)(.-)$")
  if way and not enter(way:match("^[/~]") and way or within(way)) then
    return
  end
  name = file or name
  if entries[name] and entries[name].folder then
    name = enter(within(name)) and "" or name
  elseif own.writing and name ~= "" then
    name = has_ending(name) and name or name .. (own.endings or ""):match("%S+")
    if entries[name] and warned_of ~= within(name) then
      problem, warned_of = name .. " exists already. Replace it?", within(name)
    else
      answer(within(name))
    end
  elseif entries[name] then
    answer(within(name))
  elseif name ~= "" then
    problem = ("There is no file called %s here."):format(name)
  end
end

local function show_places()
  if ui.button("Up", { icon = "up", icon_only = true, enabled = folder ~= "/" }) then
    enter(within(".."))
  end
  for _, place in ipairs(PLACES) do
    if ui.button(place[1]) then
      enter(place[2])
    end
  end
end

---@param own byway.Pick
---@return boolean
local function show_buttons(own)
  local verb = warned_of and "Replace" or own.writing and "Save" or "Open"
  local accepted = ui.button(verb, { primary = true, enabled = name ~= "" })
  if own.folders and ui.button("Use this folder") then
    answer(folder)
  end
  if ui.button("Cancel") then
    window.pick_answer(nil)
  end
  return accepted
end

---@param own byway.Pick
local function build(own)
  ui.row(show_places)
  ui.text(folder, { bold = true })
  ui.separator()
  if not items[1] then
    local line = ui.area("Nothing", 0)
    local style = theme.lettering(theme.FAINT_INK, 12, false, 0.5)
    byway.draw.text("There is nothing of that kind here.", line.x + line.width / 2, line.y + 120, style)
    ui.space(-8)
  end
  local chosen, _, clicks = ui.list("Files", items, entries[name] and name or nil, { rows = ROWS, fixed = true })
  if clicks == 1 and entries[chosen].folder then
    enter(within(chosen))
  elseif clicks and not entries[chosen].folder then
    name, problem, warned_of = chosen, nil, nil
  end
  local text, changed, entered = ui.field("Name", name, { focus = true, select = true, hint = "A name, or a path" })
  if changed then
    name, problem, warned_of = text, nil, nil
  end
  if problem then
    ui.warning(problem)
  end
  local accepted = entered or clicks == 2 and name == chosen
  ui.row(function()
    accepted = show_buttons(own) or accepted
  end)
  if accepted then
    accept(own)
  end
end

byway.define.widget("picker", {
  draw = function()
    if request then
      return
    end
    local own = window.pick_request()
    request, name = own, own.name or ""
    local usual = own.writing and "~saves" or "."
    if not (enter(window.recall(own.writing and "folder.writing" or "folder.reading") or usual) or enter(usual)) then
      enter("/")
    end
    local function fill()
      build(own)
    end
    ui.dialog({ title = own.title, width = 560, top = 84, build = fill, closed = window.pick_answer })
  end,
})
