-- The panel that shows where people are, how they go, and when.
local card = require("people.card")
local choice = require("people.choice")
local people = require("people")
local selection = require("ui.understand.selection")
local tools = require("ui.tools")
local ui = require("ui.kit")

local LARGEST_BY_SLIDER = 5000

---Picks the next person who is on their way, or else just the next.
local function show_somebody()
  local after, count = selection.kind() == "person" and selection.thing().number or 0, people.count()
  local chosen = people.get(after % count + 1)
  for step = count - 1, 0, -1 do
    local person = people.get((after + step) % count + 1)
    chosen = person and person.stage ~= "indoors" and person or chosen
  end
  tools.choose("inspect")
  selection.set("person", chosen)
  byway.view.look_at(people.locate(assert(chosen)))
end

---@param totals people.Totals
local function show_totals(totals)
  ui.value("At home", totals.at_home)
  ui.value("At work", totals.away)
  ui.value("On their way", totals.travelling)
  ui.heading("Trips so far")
  for _, mode in ipairs(choice.MODES) do
    ui.value(card.MODES[mode], ("%.0f%%"):format(100 * totals.trips[mode] / math.max(totals.trips_begun, 1)))
  end
  local points = {}
  for index, count in ipairs(totals.by_hour) do
    points[index] = { index - 0.5, count }
  end
  local hours = { min = 0, max = 24, unit = "h" }
  ui.chart({
    title = "Trips by the hour",
    x = hours,
    y = { least_max = 10 },
    series = { { points = points, kind = "bars" } },
  })
  if ui.button("Show somebody", { icon = "inspect" }) then
    show_somebody()
  end
end

byway.define.panel("people", {
  title = "People",
  about = "How many live here, and how and when they go to work.",
  icon = "M9 4 L12 3 L15 4 L15.5 8 L12 11 L8.5 8 Z M5 20 L6 15.5 L10 14 L14 14 L18 15.5 L19 20",
  shortcut = "shift+p",
  order = 35,
  build = function()
    local most = math.max(LARGEST_BY_SLIDER, people.count())
    local count = ui.slider_on_release("Population", people.count(), 0, most, { step = 50 })
    if count then
      byway.saves.act(people.populate, count)
    end
    if people.count() > 0 then
      show_totals(assert(people.totals()))
    else
      ui.text("People need buildings beside a pavement.", { faint = true })
    end
  end,
})
