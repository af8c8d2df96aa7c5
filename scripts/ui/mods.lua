-- The mods panel: what is loaded, what it costs, what has gone wrong in it, and its settings.
local theme = require("ui.theme")
local touch = require("ui.kit.touch")
local ui = require("ui.kit")
local units = require("ui.units")

local WORK_PER_MILLISECOND = 3e5

---@type {mods: byway.Mod[], seconds: number, rates: table<string, number>}
local last = { mods = {}, seconds = -math.huge, rates = {} }

---@param mod byway.Mod
---@return string
local function key_of(mod)
  return mod.kind .. "/" .. mod.name
end

local function look_again()
  local now, before = { mods = byway.mods(), seconds = touch.seconds, rates = {} }, {}
  for _, mod in ipairs(last.mods) do
    before[key_of(mod)] = mod.work
  end
  for _, mod in ipairs(now.mods) do
    local work = before[key_of(mod)]
    now.rates[key_of(mod)] = work and (mod.work - work) / WORK_PER_MILLISECOND / (now.seconds - last.seconds)
  end
  last = now
end

---@param mod byway.Mod
local function show_switch(mod)
  if mod.needed then
    return
  end
  local enabled, changed = ui.checkbox("Load it", mod.enabled)
  if changed then
    local sound, problem = pcall(byway.enable_mod, mod.name, enabled)
    mod.enabled = sound and enabled
    if not sound then
      ui.notify(tostring(problem), { warning = true })
    end
  end
end

---@param mod byway.Mod
local function show_details(mod)
  if mod.about ~= "" then
    ui.text(mod.about, { faint = true })
  end
  if mod.kind == "mod" then
    show_switch(mod)
  end
  if mod.loaded then
    ui.value("Memory", units.size(mod.memory))
    ui.settings(mod.kind == "world" and "" or mod.name)
  end
end

---@param mod byway.Mod
local function show(mod)
  local name = mod.kind == "stock" and "The stock game" or mod.kind == "world" and "This world" or mod.name
  local rate, line = last.rates[key_of(mod)], ui.area(name .. " time", 0)
  local note = not mod.loaded and "off" or rate and ("%.1f ms a second"):format(rate) or ""
  byway.draw.text(note, line.x + line.width, line.y + theme.GAP + 12, theme.lettering(theme.FAINT_INK, 12, false, 1))
  local version = mod.kind == "mod" and mod.version ~= "" and mod.version ~= "0" and " " .. mod.version or ""
  if
    ui.section(
      theme.shorten(name .. version, line.width - 130, theme.lettering(theme.INK, 13, true)),
      mod.kind == "mod" and mod.loaded
    )
  then
    show_details(mod)
  end
  local problem = mod.last_error
  if problem then
    ui.warning(mod.errors > 1 and ("%s (the last of %d errors)"):format(problem, mod.errors) or problem)
  end
end

local function show_obstacles()
  local shown = {}
  for _, report in ipairs(byway.compiled()) do
    local obstacle = report.obstacle
    if obstacle and not shown[obstacle] then
      shown[obstacle] = true
      ui.text(("%s is not compiled, so it is slower: %s"):format(report.callback, obstacle), { faint = true })
    end
  end
end

local function add_from_file()
  byway.window.pick({ title = "Add a mod", endings = ".lua", folders = true }, function(path)
    byway.window.add_mod((path:gsub("/init%.lua$", ""):gsub("/mod%.lua$", "")))
  end)
end

byway.define.command("add_mod", { about = "Add a mod…", run = add_from_file })

byway.define.panel("mods", {
  title = "Mods",
  about = "Their settings, their errors, and the time that each takes.",
  icon = "mods",
  shortcut = "m",
  order = 50,
  build = function()
    if touch.seconds >= last.seconds + 1 then
      look_again()
    end
    for _, mod in ipairs(last.mods) do
      show(mod)
    end
    show_obstacles()
    ui.separator()
    if ui.button("Add a mod…", { icon = "plus" }) then
      byway.view.perform("add_mod")
    end
    ui.text("Or drop one on the window. To start your own, run: byway mod new NAME", { faint = true })
  end,
})
