-- One undo for the map, the ground and lines. Each has a history of its own, and this takes from them in order.
local lines = require("transit.history")

local ground, map = byway.ground, byway.map

local history = {}

---@param line_edit transit.Edit
---@param ground_edit byway.GroundEdit
---@return boolean
local function came_before(line_edit, ground_edit)
  return line_edit.ground_edit < ground_edit.number
end

---What would take back the latest edit, if there is one.
---@return (fun(): string?)?
function history.undoer()
  local edits = map.history()
  local ground_edit, line_edit = ground.history(), lines.next()
  local is_line_due = line_edit and line_edit.map_edits >= edits.done
  if ground_edit and ground_edit.map_edits >= edits.done and (not line_edit or came_before(line_edit, ground_edit)) then
    return ground.undo
  end
  return is_line_due and lines.undo or edits.undo and map.undo or nil
end

---@return (fun(): string?)?
function history.redoer()
  local edits = map.history()
  local _, ground_edit = ground.history()
  local _, line_edit = lines.next()
  local function is_due(edit)
    return edit.map_edits <= edits.done or not edits.redo
  end
  if line_edit and is_due(line_edit) and (not ground_edit or came_before(line_edit, ground_edit)) then
    return lines.redo
  end
  return ground_edit and is_due(ground_edit) and ground.redo or edits.redo and map.redo or nil
end

return history
