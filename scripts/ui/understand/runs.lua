-- Comparing a run with the one before it. A restart has the same seed, so what differs comes of what was changed.
local theme = require("ui.theme")

local runs = {}

local memory = byway.view.memory("ui.runs")

---@type table<string, fun(): number[][]>, table<string, number[][]>
local sources, earlier = {}, {}

---Has the points of a chart kept at a restart.
---@param name string
---@param source fun(): number[][]
function runs.keep(name, source)
  sources[name] = source
end

---The series of a chart, over a grey one of the run before if there was one. Only text outlives a restart.
---@param name string
---@param points number[][]
---@return ui.Series[]
function runs.series(name, points)
  if not memory[name] then
    return { { points = points } }
  elseif not earlier[name] then
    earlier[name] = {}
    for x, y in memory[name]:gmatch("(%S+) (%S+)") do
      table.insert(earlier[name], { tonumber(x), tonumber(y) })
    end
  end
  return {
    { name = "The run before", points = earlier[name], colour = theme.DISABLED_INK },
    { name = "This run", points = points, colour = theme.SERIES[1] },
  }
end

local function restart()
  for name in pairs(memory) do
    memory[name] = nil
  end
  for name, source in pairs(sources) do
    local words = {}
    for index, point in ipairs(source()) do
      words[index] = ("%g %g"):format(point[1], point[2] or (0 / 0))
    end
    memory[name] = words[2] and table.concat(words, " ")
  end
  -- Only edits of the map are worth offering back at once.
  byway.view.memory("ui.files").put_off = #byway.map.log() == 0
  byway.window.restart()
end

byway.define.command("restart", { about = "Restart this world", shortcut = "f5", order = 5, run = restart })

return runs
