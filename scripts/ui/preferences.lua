-- What the player likes, remembered from one run to the next.
local ui = require("ui.kit")

local view, window = byway.view, byway.window

local QUALITIES = {
  { value = "low", label = "Low", tip = "Hard edges. Several times quicker with no graphics card." },
  { value = "medium", label = "Medium", tip = "Smooth edges." },
  { value = "high", label = "High", tip = "The smoothest that the graphics card has." },
}
local SCALES = { 0.75, 1, 1.25, 1.5, 2 }
local SMALLEST_WINDOW = { 640, 400 } -- logical pixels in which this panel can still be reached

---@param name string
---@param label string
---@param usual string
---@param items ui.Item[]
local function preference(name, label, usual, items)
  local value, changed = ui.choice(label, window.recall(name) or usual, items)
  if changed then
    window.remember(name, value)
  end
end

---@return ui.Item[]
local function scales_that_fit()
  local items, now, width, height = {}, tonumber(window.recall("scale") or "") or 1, view.size()
  for _, scale in ipairs(SCALES) do
    if
      scale <= math.max(now, 1)
      or width * now >= SMALLEST_WINDOW[1] * scale and height * now >= SMALLEST_WINDOW[2] * scale
    then
      items[#items + 1] = { value = tostring(scale), label = ("%g%%"):format(100 * scale) }
    end
  end
  return items
end

byway.define.panel("preferences", {
  title = "Preferences",
  shortcut = "ctrl+,",
  order = 80,
  build = function()
    preference("quality", "Quality", "medium", QUALITIES)
    preference("scale", "Size of the interface", "1", scales_that_fit())
    ui.value("A frame takes", ("%.1f ms"):format(1000 * view.status().frame_seconds))
    ui.separator()
    ui.row(function()
      for _, button in ipairs({ { "Keys…", "help" }, { "Full screen", "full_screen" }, { "Show hints", "hints" } }) do
        if ui.button(button[1]) then
          view.perform(button[2])
        end
      end
    end)
  end,
})
