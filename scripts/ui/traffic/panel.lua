-- The panel that sets how much traffic there is.
local demand = require("ui.traffic.demand")
local keys = require("ui.keys")
local panels = require("ui.panels")
local theme = require("ui.theme")
local tools = require("ui.tools")
local ui = require("ui.kit")

local define, sketch, traffic, view = byway.define, byway.sketch, byway.traffic, byway.view

local METRES_PER_VEHICLE, FEWEST_AT_MOST = 16, 50 -- of road, at the far end of the slider

local memory = view.memory("ui.flows")
---What the sliders show while they are being moved. Each is dropped when the thing itself changes.
---@type table<string, {of: string, amount: number, most: number, mix: table<string, number>}>
local drafts = {}
---@type {revision: integer?, count: integer}
local capacity = { count = 0 }

---@param name string
---@param amount number
---@param weights table<string, number>
local function draft_of(name, amount, weights)
  local state = { tostring(amount) }
  for kind, weight in pairs(weights) do
    state[#state + 1] = kind .. weight
  end
  local of = table.concat(state, " ")
  if not drafts[name] or drafts[name].of ~= of then
    drafts[name] = { of = of, amount = amount, most = amount, mix = demand.in_percent(weights) }
  end
  return drafts[name]
end

---@return integer
local function most_vehicles()
  if capacity.revision ~= byway.watch.map_revision() then
    local metres = 0
    for _, road in ipairs(byway.map.roads()) do
      metres = metres + (road.lanes[1] and road.length or 0)
    end
    capacity = { revision = byway.watch.map_revision(), count = math.floor(metres / METRES_PER_VEHICLE / 50) * 50 }
  end
  return math.max(capacity.count, FEWEST_AT_MOST)
end

local function show_random_trips()
  local count, options = traffic.kept()
  local draft = draft_of("random", count, options.mix or { [view.default("vehicle")] = 1 })
  local amount, _, finished =
    ui.slider("Vehicles on random trips", draft.amount, 0, math.max(most_vehicles(), draft.most), { step = 1 })
  draft.amount = amount
  if count > 0 and ui.section("Their mix") then
    finished = demand.mix_controls(draft.mix) or finished
  end
  if finished and not demand.try(traffic.keep, amount, { mix = draft.mix, edges = options.edges }) then
    drafts.random = nil
  end
  if finished and amount < count then
    ui.notify("The others finish their trips first.")
  end
end

---@param flow byway.FlowState
local function show_flow(flow)
  local name = "flow " .. flow.number
  local draft = draft_of(name, flow.per_hour, flow.mix)
  local amount, _, finished = demand.rate_slider(draft.amount, draft.most)
  draft.amount = amount
  if ui.section("Its mix") then
    finished = demand.mix_controls(draft.mix) or finished
  end
  if finished and not demand.try(traffic.change, flow.number, { per_hour = amount, mix = draft.mix }) then
    drafts[name] = nil
  end
  ui.value("Waiting to enter", flow.waiting)
  if ui.button("End this flow", { icon = "trash" }) then
    traffic.change(flow.number, { stop = byway.time() })
  end
end

---@return byway.FlowState?, ui.Item[]
local function chosen_flow()
  local items, chosen = {}, nil
  for index, flow in ipairs(traffic.flows()) do
    local label = flow.name and flow.name:gsub("^%l", string.upper) or "Flow " .. flow.number
    items[index] = { value = flow.number, label = label, note = ("%.0f an hour"):format(flow.per_hour) }
    chosen = flow.number == memory.chosen and flow or chosen
  end
  return chosen, items
end

local function build_traffic()
  show_random_trips()
  ui.separator()
  local chosen, items = chosen_flow()
  if items[1] then
    ui.heading("Flows")
    memory.chosen = ui.list("Flows", items, memory.chosen, { rows = 5 })
  elseif ui.button("Draw a flow", { icon = "flow", key = keys.of("tool/flow") }) then
    tools.choose("flow")
  end
  if chosen then
    show_flow(chosen)
  end
end

define.panel("traffic", {
  title = "Traffic",
  about = "How many vehicles there are, and of which kinds.",
  icon = "car",
  shortcut = "shift+v",
  order = 30,
  build = build_traffic,
})

define.widget("chosen_flow", {
  order = -22,
  draw = function()
    local flow = memory.chosen and panels.is_open("traffic") and view.status().interactive and chosen_flow()
    if flow and flow.from and flow.to then
      sketch.line({ flow.from, flow.to }, { colour = theme.SELECTED, width = 3, dash = 9, arrow = true })
      sketch.dot(flow.from[1], flow.from[2], 6, { colour = theme.SELECTED })
    end
  end,
})
