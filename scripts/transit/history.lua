-- What the player has done to lines, so that it can be undone. `tools.history` takes from this and from the map's.
local lines = require("transit.lines")
local state = require("transit.state")
local transit = require("transit")

local act = byway.saves.act

local history = {}

-- Like the map's history, it is not saved.
local memory = byway.view.memory("transit.history")
memory.done, memory.undone = memory.done or {}, memory.undone or {}

byway.on("rewind", function()
  memory.done, memory.undone = {}, {}
end)

---Applying it swaps what it holds with how things are, so it is its own undo.
---@class transit.Edit
---@field name string
---@field line transit.Line
---@field every number? with none, the line comes or goes
---@field map_edits integer how many edits of the map had been made
---@field ground_edit integer the number of the last edit of the ground before it

---@param edit transit.Edit
---@return string name
local function apply(edit)
  local exists = state.get().lines[edit.line.id]
  local line = exists or edit.line
  edit.line = line
  if edit.every and exists then
    local every = edit.every
    edit.every = line.every
    act(transit.change, line.id, { every = every })
  elseif exists then
    act(transit.remove, line.id)
  elseif not edit.every then
    act(lines.restore, line)
  end
  return edit.name
end

---Notes something that has just been done.
---@param name string
---@param line transit.Line
---@param every? number the line's headway before
local function record(name, line, every)
  local painted = byway.ground.history()
  memory.undone = {}
  table.insert(memory.done, {
    name = name,
    line = line,
    every = every,
    map_edits = byway.map.history().done,
    ground_edit = painted and painted.number or 0,
  })
end

---@param options transit.LineOptions
---@return integer line
function history.make(options)
  local id = act(transit.line, options)
  record("Make a line", state.get().lines[id])
  return id
end

---@param id integer
function history.remove(id)
  record("Remove a line", state.get().lines[id])
  act(transit.remove, id)
end

---@param id integer
---@param every number
function history.retime(id, every)
  local line = state.get().lines[id]
  if every ~= line.every then
    record("Change a line's frequency", line, line.every)
    act(transit.change, id, { every = every })
  end
end

---@return transit.Edit? undo, transit.Edit? redo
function history.next()
  return memory.done[#memory.done], memory.undone[#memory.undone]
end

---@param from transit.Edit[]
---@param to transit.Edit[]
---@return string name
local function move(from, to)
  table.insert(to, table.remove(from))
  return apply(to[#to])
end

---@return string name
function history.undo()
  return move(memory.done, memory.undone)
end

---@return string name
function history.redo()
  return move(memory.undone, memory.done)
end

return history
