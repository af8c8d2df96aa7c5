-- Saving what a chart shows as CSV, in the output folder.
local ui = require("ui.kit")

local export = {}

---@param value any
---@return string
local function cell(value)
  if type(value) == "number" then
    return value ~= value and "" or ("%.3f"):format(value):gsub("%.?0+$", ""):gsub("^%-0$", "0") .. ""
  end
  local text = tostring(value or ""):gsub("^%s*[-=+@]", "'%0") -- so that no spreadsheet takes it for a formula
  return text:find('[,;\t"\r\n]') and '"' .. text:gsub('"', '""') .. '"' or text
end

---A value that is missing, or is not a number, leaves its cell empty.
---@param columns string[]
---@param rows any[][]
---@return string
function export.csv(columns, rows)
  local lines = {}
  for _, row in ipairs(table.move(rows, 1, #rows, 2, { columns })) do
    local cells = {}
    for index = 1, #columns do
      cells[index] = cell(row[index])
    end
    lines[#lines + 1] = table.concat(cells, ",")
  end
  return table.concat(lines, "\n") .. "\n"
end

---Each file has a number of its own, so none replaces an earlier one. Its path is put on the clipboard.
---@param name string
---@param tabulate fun(): string[], any[][] gives the columns and the rows
---@param label? string by default the button has only an icon
function export.button(name, tabulate, label)
  if not ui.button(label or "Export as CSV", { icon = "export", icon_only = not label }) then
    return
  end
  local number = (tonumber(byway.window.recall("exports") or "") or 0) + 1
  local file = ("%s-%03.0f.csv"):format(name:lower():gsub("[^%w]+", "-"), number)
  local sound, result = pcall(byway.write, file, export.csv(tabulate()))
  if sound then
    byway.window.remember("exports", number)
    byway.view.copy(result)
  end
  ui.notify(sound and ("Saved %s, and copied its path"):format(result) or tostring(result), { warning = not sound })
end

return export
