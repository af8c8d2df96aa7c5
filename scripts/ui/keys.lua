-- Which keys perform which commands. A mod adds its own with `require("ui.keys").bind("command", "key")`.
local view = byway.view

local keys = {}

---@class ui.Binding
---@field command string
---@field keys string[]

---In the order in which the help lists them.
---@type ui.Binding[]
keys.bindings = {}

---@type table<string, string>
local commands = {}
---@type table<string, string> by the key that is down
local held = {}

---A key is named in lower case, after any `ctrl+` and `alt+`. It is taken from the command that had it.
---@param command string
---@param ... string
function keys.bind(command, ...)
  byway.definition("command", command) -- so that a misspelt one fails here, and not at the key
  table.insert(keys.bindings, { command = command, keys = { ... } })
  for _, key in ipairs({ ... }) do
    commands[key] = command
  end
end

---@param binding ui.Binding
---@return string[]
function keys.still_bound(binding)
  local bound = {}
  for _, key in ipairs(binding.keys) do
    bound[#bound + 1] = commands[key] == binding.command and key or nil
  end
  return bound
end

byway.define.widget("keys", {
  order = -50,

  update = function(seconds)
    for _, command in pairs(held) do
      view.perform(command, seconds)
    end
  end,

  input = function(input)
    if input.kind == "key_up" then
      held[input.text] = nil
    elseif input.kind == "key_down" and not input.repeated then
      local command = commands[(input.control and "ctrl+" or "") .. (input.alt and "alt+" or "") .. input.text]
      held[input.text] = command
      if command then
        view.perform(command)
        return true
      end
    end
  end,
})

keys.bind("pan_left", "left", "a")
keys.bind("pan_right", "right", "d")
keys.bind("pan_up", "up", "w")
keys.bind("pan_down", "down", "s")
keys.bind("zoom_in", "=", "+", "keypad +")
keys.bind("zoom_out", "-", "keypad -")
keys.bind("fit", "f", "home")
keys.bind("pause", "space")
keys.bind("step", ".")
keys.bind("slower", "[", "pagedown")
keys.bind("faster", "]", "pageup")
keys.bind("real_time", "1")
keys.bind("picture", "p", "f12")
keys.bind("quit", "ctrl+q")

return keys
