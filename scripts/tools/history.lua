-- One undo for the map and the ground. Each has a history of its own, and this takes from them in the right order.
local ground, map = byway.ground, byway.map

local history = {}

---What would take back the latest edit, if there is one.
---@return (fun(): string?)?
function history.undoer()
  local edits, edit = map.history(), ground.history()
  if edit and edit.map_edits >= edits.done then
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
  return edits.redo and map.redo or nil
end

return history
