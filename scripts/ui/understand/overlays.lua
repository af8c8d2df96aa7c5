-- The stock overlays.
local theme = require("ui.theme")
local ui = require("ui.kit")

local overlay, sketch, view = byway.define.overlay, byway.sketch, byway.view

local RAMP = theme.RAMP
local LEAST_CLOSE_UP = 1 -- pixels to a metre
local PLACE, ZONE, CLAIM, WAIT = "#4f93c9", "#f5a623", "#3fd6a4", "#ff8a1e"

---@param id "speed"|"delay"|"flow"
---@param definition table
---@param steps {colour: string, label: string, below: number?}[]
local function tinted(id, definition, steps)
  definition.legend, definition.shortcut = steps, "alt+" .. definition.order
  function definition.draw()
    sketch.tint(id, steps)
  end
  overlay(id, definition)
end

tinted(
  "speed",
  { name = "Speed", about = "Of those who last came by, as a share of the speed that they wanted.", order = 1 },
  {
    { colour = RAMP[5], label = "Standing", below = 0.1 },
    { colour = RAMP[4], label = "10%", below = 0.3 },
    { colour = RAMP[3], label = "30%", below = 0.55 },
    { colour = RAMP[2], label = "55%", below = 0.8 },
    { colour = RAMP[1], label = "80% or more" },
  }
)

tinted("delay", { name = "Delay", about = "What each vehicle loses on a road and at its end, lately.", order = 2 }, {
  { colour = RAMP[1], label = "Under 5 s", below = 5 },
  { colour = RAMP[2], label = "5 s", below = 15 },
  { colour = RAMP[3], label = "15 s", below = 30 },
  { colour = RAMP[4], label = "30 s", below = 60 },
  { colour = RAMP[5], label = "60 s or more" },
})

tinted("flow", { name = "Flow", about = "Vehicles an hour in each direction, lately.", order = 3 }, {
  { colour = "#b4b9dc", label = "Under 100", below = 100 },
  { colour = "#a392e0", label = "100", below = 300 },
  { colour = "#a660d6", label = "300", below = 600 },
  { colour = "#9a2bb5", label = "600", below = 1200 },
  { colour = "#700a86", label = "1,200 an hour" },
})

---@param draw fun()
---@return fun()
local function close_up(draw)
  return function()
    if view.status().pixels_per_metre >= LEAST_CLOSE_UP then
      return draw()
    end
    local x, y = view.to_world(view.size() / 2, 90)
    ui.callout("Zoom in to see this overlay", x, y)
  end
end

overlay("zones", {
  name = "Zones",
  about = "Where cars on two lanes or turns would touch. Nobody enters a zone without a claim.",
  shortcut = "alt+4",
  order = 4,
  legend = { { colour = ZONE, label = "A zone" }, { colour = PLACE, label = "Room to stand" } },
  draw = close_up(function()
    sketch.zones(PLACE .. "b0", ZONE .. "60")
  end),
})

overlay("claims", {
  name = "Claims",
  about = "The ways through junctions that have been granted, and who is waiting for whom.",
  shortcut = "alt+5",
  order = 5,
  legend = { { colour = CLAIM, label = "Granted" }, { colour = WAIT, label = "Waits for" } },
  draw = close_up(function()
    sketch.claims(
      { colour = CLAIM .. "c8", metres = 0.7, width = 1.5, arrow = true, beneath = true },
      { colour = WAIT, arrow = true }
    )
  end),
})
