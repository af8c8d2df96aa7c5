-- The tools, panels, overlays and commands that are defined, read again only when that may have changed.
local view = byway.view

local catalogue = {}

---@class ui.Entry
---@field id string
---@field category string
---@field [string] any the fields of its definition

---@type table<string, ui.Entry[]>, table<string, table<string, ui.Entry>>
local lists, indexes = {}, {}
local revision

---In their order. The list is shared, and is a new one after any definition. Call their functions with `view.call`.
---@param category string
---@return ui.Entry[]
function catalogue.list(category)
  if revision ~= view.revision() then
    lists, revision = {}, view.revision()
  end
  if not lists[category] then
    lists[category], indexes[category] = {}, {}
    for index, id in ipairs(view.list(category)) do
      local entry = byway.definition(category, id)
      entry.id, entry.category = id, category
      lists[category][index], indexes[category][id] = entry, entry
    end
  end
  return lists[category]
end

---@param category string
---@param id string?
---@return ui.Entry?
function catalogue.find(category, id)
  catalogue.list(category)
  return indexes[category][id]
end

return catalogue
