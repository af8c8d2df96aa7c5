-- The tool that is in hand when no other is: a click on a vehicle, a junction or a street shows what is going on there.
local camera = require("ui.camera")
local selection = require("ui.understand.selection")
local toolbar = require("ui.toolbar")
local tools = require("ui.tools")
local ui = require("ui.kit")

local define, view = byway.define, byway.view

local REACH = 7 -- pixels
local DOUBLE_CLICK_ZOOM = 2

---Each has `title`, `fill`, `mark` and `highlight`, which take the thing, and may have `sample`.
local VIEWS = {
  vehicle = require("ui.understand.vehicle"),
  person = require("people.card"),
  walker = require("walking.card"),
  junction = require("ui.understand.junction"),
  street = require("ui.understand.street"),
}

---@param pointer byway.Pointer
---@return ui.Kind?, any
local function under(pointer)
  return selection.under(pointer.x, pointer.y, REACH * pointer.metres_per_pixel)
end

---@return boolean
local function deselect()
  local had_one = selection.kind() ~= nil
  selection.set(nil)
  view.follow(nil)
  return had_one
end

define.tool("inspect", {
  name = "Inspect",
  about = "Click a vehicle to learn why it waits, a person to see their day, or a junction or a street to measure it.",
  icon = "inspect",
  shortcut = "q",
  order = 0,
  cancel = deselect,

  click = function(pointer)
    local kind, thing = under(pointer)
    if pointer.clicks == 2 and selection.kind() == "vehicle" then
      return view.follow(selection.thing())
    elseif pointer.clicks == 2 then
      return camera.zoom(DOUBLE_CLICK_ZOOM, pointer.screen_x, pointer.screen_y)
    end
    view.follow(nil)
    selection.set(kind, thing)
  end,

  draw = function(pointer)
    local own = VIEWS[selection.kind()]
    if own then
      own.mark(selection.thing())
    end
    if pointer then
      local kind, thing = under(pointer)
      if kind and thing ~= selection.thing() then
        VIEWS[kind].highlight(thing)
      end
    end
  end,
})

---@param own table
---@param thing any
local function fill(own, thing)
  if ui.title(own.title(thing)) then
    deselect()
  end
  own.fill(thing)
end

define.widget("inspector", {
  order = 20.5,
  sample = function()
    local own = VIEWS[selection.kind()]
    if own and own.sample then
      own.sample(selection.thing())
    end
  end,
  draw = function()
    local kind = selection.kind()
    if kind and tools.current() == "inspect" and view.status().interactive then
      ui.card("inspector/" .. kind, toolbar.beside(), fill, VIEWS[kind], selection.thing())
    end
  end,
})
