local ui = require("ui.kit")

---Calls the function, or tells the player why that failed.
---@param action function
---@param ... any
---@return boolean done, any ...
return function(action, ...)
  local results = table.pack(pcall(action, ...))
  if not results[1] then
    ui.notify((tostring(results[2]):gsub("^.-%.lua:%d+: ", ""):gsub("^%l", string.upper)), { warning = true })
  end
  return table.unpack(results, 1, results.n)
end
