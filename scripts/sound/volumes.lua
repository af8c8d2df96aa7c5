-- The player's volumes, which are remembered from one run to the next.
local define, sound, window = byway.define, byway.sound, byway.window
local maths = require("maths")
local messages = require("ui.messages")

local CHANNELS = {
  { id = "master", label = "Volume", usual = 90 },
  { id = "engines", label = "Engines", usual = 80 },
  { id = "effects", label = "Horns and bells", usual = 80 },
  { id = "nature", label = "Birds", usual = 80 },
  { id = "music", label = "Music", usual = 50 },
}

---@param channel {id: string, usual: number}
---@return number from 0 to 100
local function percent(channel)
  local value = tonumber(window.recall("volume." .. channel.id) or "")
  return value and maths.clamp(value, 0, 100) or channel.usual
end

---@return boolean
local function is_muted()
  return window.recall("mute") == "true"
end

---@param muted boolean
local function set_muted(muted)
  window.remember("mute", muted and "true" or nil)
end

-- A slider is squared, which makes its steps sound more even.
define.widget("volumes", {
  listen = function()
    for _, channel in ipairs(CHANNELS) do
      sound.set_volume(channel.id, is_muted() and 0 or (percent(channel) / 100) ^ 2)
    end
  end,
})

define.command("mute", {
  about = "Mute, or bring the sound back",
  shortcut = "ctrl+m",
  run = function()
    set_muted(not is_muted())
    messages.notify(is_muted() and "Sound off" or "Sound on")
  end,
})

define.panel("sound", {
  title = "Sound",
  about = "Volumes, and mute.",
  icon = "M4 9.5h3.5L12 5.5v13l-4.5-4H4zM15.5 9.5q2 2.5 0 5M18.3 7q4 5 0 10",
  order = 70,
  build = function(ui)
    if not sound.is_heard() then
      ui.text("No sound device was found.", { faint = true })
    end
    local muted, toggled = ui.checkbox("Mute", is_muted())
    if toggled then
      set_muted(muted)
    end
    for _, channel in ipairs(CHANNELS) do
      local value, changed = ui.slider(channel.label, percent(channel), 0, 100, { step = 5, unit = "%" })
      if changed then
        window.remember("volume." .. channel.id, value)
      end
    end
  end,
})
