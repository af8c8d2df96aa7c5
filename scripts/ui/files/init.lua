-- New, open and save; files dropped on the window; and work that was left unsaved.
local gallery = require("ui.files.gallery")
local importing = require("ground.importing")
local messages = require("ui.messages")
local theme = require("ui.theme")
local ui = require("ui.kit")
local units = require("ui.units")

local define, saves, view, window = byway.define, byway.saves, byway.view, byway.window

local OFFER_WIDTH = 400

local memory = view.memory("ui.files")
---@type byway.Save|false|nil looked for once
local left_behind

---@return byway.Save?
local function recovery()
  if left_behind == nil then
    left_behind = saves.recovery() or false
  end
  return left_behind or nil
end

---@param path string
local function save_to(path)
  local sound, problem = pcall(saves.save, path)
  ui.notify(
    sound and "Saved " .. path or tostring(problem):gsub("^.-%.lua:%d+: ", "Not saved: "),
    { warning = not sound }
  )
end

local function save_as()
  local path = saves.status().path
  local name = path and units.split_path(path) or (view.status().title or "World"):gsub("/", "-") .. ".byway"
  window.pick({ title = "Save as", writing = true, endings = ".byway", name = name }, save_to)
end

define.command("new", { about = "New world", shortcut = "ctrl+n", order = 1, run = window.new })
define.command("open", { about = "Open…", shortcut = "ctrl+o", order = 2, run = gallery.open })
define.command("browse", { about = "Open a file…", order = 2, run = gallery.browse })
define.command("save_as", { about = "Save as…", shortcut = "ctrl+shift+s", order = 4, run = save_as })
define.command("save", {
  about = "Save",
  shortcut = "ctrl+s",
  order = 3,
  run = function()
    local path = saves.status().path
    if path then
      save_to(path)
    else
      save_as()
    end
  end,
})

---A script may be a world or a mod, and only the player knows which.
---@param path string
local function ask_what_it_is(path)
  local function build()
    ui.text("A mod changes the rules of the world that is running. A world takes its place.")
    ui.row(function()
      for index, use in ipairs({ { "Add it as a mod", window.add_mod }, { "Open it as a world", window.open } }) do
        if ui.button(use[1], { primary = index == 1 }) then
          ui.close_dialog()
          use[2](path)
        end
      end
    end)
  end
  ui.dialog({ title = (units.split_path(path)), build = build })
end

---@param path string
local function take_dropped(path)
  local mod = path:match("^(.*/)init%.lua$") or path:match("^(.*/)mod%.lua$") or path:match("^.*/$")
  if mod then
    window.add_mod(mod)
  elseif path:lower():match("%.lua$") then
    ask_what_it_is(path)
  elseif (importing.ENDINGS .. " "):find((path:lower():match("%.%w+$") or "?") .. " ", 1, true) then
    importing.offer(path)
  else
    window.open(path)
  end
end

---@param save byway.Save
local function fill_offer(save)
  memory.put_off = ui.title("Unsaved work")
  local words = "“%s” was left %s."
  ui.text(words:format(save.title or "A world", units.age(save.age)))
  ui.row(function()
    if ui.button("Carry on with it", { primary = true }) then
      window.open(save.path)
    end
    if ui.button("Discard it") then
      saves.discard_recovery()
      left_behind = nil
    end
  end)
end

define.command("recover", {
  about = "Carry on with unsaved work",
  order = 6,
  enabled = function()
    return recovery() ~= nil
  end,
  run = function()
    window.open(assert(recovery()).path)
  end,
})

define.widget("files", {
  order = -40,
  input = function(input)
    if input.kind == "file" then
      take_dropped(input.text)
    end
  end,
})

define.widget("recovery", {
  order = 40,
  draw = function(width)
    local save = not memory.put_off and view.status().interactive and recovery()
    if save then
      local place = { x = width / 2, y = width < 1000 and 70 or theme.MARGIN, anchor_x = 0.5, gap = 8 }
      place.width = math.min(OFFER_WIDTH, width - 2 * theme.MARGIN)
      messages.avoid(ui.card("recovery", place, fill_offer, save))
    end
  end,
})
