-- After an edit, a junction shows its delay before and since.
local markers = require("tools.markers")
local maths = require("maths")
local theme = require("ui.theme")
local tools = require("ui.tools")
local ui = require("ui.kit")
local units = require("ui.units")

local view, watch = byway.view, byway.watch

local before_after = {}

local SPAN = 300 -- seconds over which each is measured, at most
-- The works leave a queue, so the first half of the time since an edit is left out, within these bounds.
local SETTLING, SETTLED = 20, 120
local ONE_EDIT = 60 -- changes closer together than this count as one
local CLEARANCE = 14 -- metres from a junction to its callout
local LEAST_VEHICLES = 3
local MOST_KEPT, MOST_SHOWN, SHOWN_SECONDS = 40, 3, 420

---@class ui.Comparison
---@field node byway.Node
---@field time number of the last change
---@field before? number
---@field after? number
---@field x number
---@field y number

local memory = view.memory("ui.before_after")
---@type ui.Comparison[] the newest first
memory.comparisons = memory.comparisons or {}

---@param rows byway.JunctionInterval[]
---@param from number
---@param to number
---@return {vehicles: integer, delay: number?, queue: number?, per_hour: number?}
function before_after.sum(rows, from, to)
  local vehicles, delay, queue, seconds = 0, 0, 0, 0
  for _, row in ipairs(rows) do
    if row.start >= from and row.stop <= to then
      vehicles, delay = vehicles + row.vehicles, delay + row.total_delay
      queue, seconds = queue + row.queue * (row.stop - row.start), seconds + row.stop - row.start
    end
  end
  return {
    vehicles = vehicles,
    delay = vehicles > 0 and math.max(delay, 0) / vehicles or nil,
    queue = seconds > 0 and queue / seconds or nil,
    per_hour = seconds > 0 and 3600 * vehicles / seconds or nil,
  }
end

---@param junction byway.Junction
---@param from number
---@param to number
---@return number?
local function delay_between(junction, from, to)
  local sums = before_after.sum(watch.junction(junction), from, to)
  return sums.vehicles >= LEAST_VEHICLES and sums.delay or nil
end

---@param node byway.Node
---@return byway.Junction?
local function junction_of(node)
  local junction = node.exists and node.junction
  return junction and #junction.arms > 2 and junction or nil
end

---@param junction byway.Junction
---@return ui.Comparison?, integer?
function before_after.of(junction)
  for index, comparison in ipairs(memory.comparisons) do
    if junction_of(comparison.node) == junction then
      return comparison, index
    end
  end
end

---Starts a comparison at a node's junction. Most edits are noticed without this.
---@param node byway.Node
function before_after.note(node)
  local junction, now = junction_of(node), byway.time()
  if not junction then
    return
  end
  local old, index = before_after.of(junction)
  local before = delay_between(junction, math.max(now - SPAN, old and old.time + SETTLING or 0), now)
  if old then
    table.remove(memory.comparisons, index)
    before = now - old.time >= ONE_EDIT and before or old.before
  end
  table.insert(memory.comparisons, 1, { node = node, time = now, before = before, x = junction.x, y = junction.y })
  memory.comparisons[MOST_KEPT + 1] = nil
end

local function notice_edits()
  if memory.revision == watch.map_revision() then
    return
  end
  memory.revision = watch.map_revision()
  for index, change in ipairs(watch.changes(byway.time())) do
    if index <= MOST_KEPT then
      before_after.note(change.node)
    end
  end
end

local function measure()
  local now = byway.time()
  for index = #memory.comparisons, 1, -1 do
    local own = memory.comparisons[index]
    local junction = junction_of(own.node)
    if not junction or own.time > now then
      table.remove(memory.comparisons, index)
    elseif now <= own.time + SETTLED + SPAN + SETTLING then
      local from = own.time + maths.clamp((now - own.time) / 2, SETTLING, SETTLED)
      own.after = delay_between(junction, from, from + SPAN) or own.after
    end
  end
end

---@param own ui.Comparison
---@return boolean
local function is_worth_showing(own)
  local age = byway.time() - own.time
  return age >= 0 and age < SHOWN_SECONDS and (own.before or own.after) ~= nil and junction_of(own.node) ~= nil
end

---@param own ui.Comparison
local function draw_callout(own)
  local after = own.after and units.duration(own.after) or "measuring…"
  local top = tools.current() == "junction" and markers.top(assert(junction_of(own.node))) or own.y + CLEARANCE
  local text = own.before and ("Delay %s → %s"):format(units.duration(own.before), after) or "Delay: " .. after
  local colour = own.before and own.after and (own.after <= own.before and theme.GOOD or theme.ALARM) or nil
  ui.callout(text, own.x, top, { colour = colour })
end

byway.on("rewind", function()
  memory.revision = nil
end)

byway.define.widget("before_after", {
  order = -25,
  update = notice_edits,
  sample = function()
    if math.floor(byway.time()) % 5 == 0 then
      measure()
    end
  end,
  draw = function()
    for index, own in ipairs(memory.comparisons) do
      if index <= MOST_SHOWN and is_worth_showing(own) then
        draw_callout(own)
      end
    end
  end,
})

return before_after
