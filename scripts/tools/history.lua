-- One undo for the map, the ground and lines. Each has a history of its own, and this takes from them in order.
local lines = require("transit.history")

local ground, map = byway.ground, byway.map

local history = {}

---What would take back the latest edit, if there is one.
---@return (fun(): string?)?
function history.undoer()
  local edits, edit = map.history(), ground.history()
  local line_edit = lines.next()
  if line_edit and line_edit.map_edits >= edits.done then
    return lines.undo
  elseif edit and edit.map_edits >= edits.done then
    return ground.undo
  end
  return edits.undo and map.undo or nil
end

---@return (fun(): string?)?
function history.redoer()
  local edits, _, edit = map.history(), ground.history()
  if edit and (edit.map_edits <= edits.done or not edits.redo) then
    return ground.redo
  end
  local _, line_edit = lines.next()
  if line_edit and (line_edit.map_edits <= edits.done or not edits.redo) then
    return lines.redo
  end
  return edits.redo and map.redo or nil
end

return history
