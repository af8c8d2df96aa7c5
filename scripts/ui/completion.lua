-- Completing a name at the end of a line of the console.
local completion = {}

---@type any
local received

---The console's sandbox hands over the table whose keys are wanted.
---@param value any
function completion.receive(value)
  received = value
end

---@param owner string a chain of names, which can be looked up without running anything
---@param start string
---@return string[]
local function names_in(owner, start)
  received = nil
  byway.evaluate(("require('ui.completion').receive(%s)"):format(owner))
  local names = {}
  pcall(function()
    for name in pairs(received) do
      names[#names + 1] = type(name) == "string" and name:sub(1, #start) == start and name or nil
    end
  end)
  received = nil
  table.sort(names)
  return names
end

---Gives the line, carried on for as far as all the names that fit agree, and those names.
---@param line string
---@return string, string[]
function completion.complete(line)
  local chain = line:reverse():match("^[%w_.:]*"):reverse():gsub("^.*%.%.", "")
  local owner, start = chain:match("^([%a_][%w_.]*)[.:]([%w_]*)$")
  start = start or chain
  local names = names_in(owner or "_G", start)
  if not names[1] then
    return line, names
  end
  local first, last, shared = names[1], names[#names], #start
  while shared < #first and first:byte(shared + 1) == last:byte(shared + 1) do
    shared = shared + 1
  end
  return line .. first:sub(#start + 1, shared), names
end

return completion
