-- The forest's own interface: a camera that circles the flock, switches for what is shown, and a clap of the hands.
local birds, define, view = byway.birds, byway.define, byway.view

local interface = {}

local ORBIT_SPEED = 0.05 -- rad/s
local FOLLOWING_SECONDS = 1.2
local BELOW_FLOCK = 8 -- m, so that it shows against the sky
local CLAP_REACH = 16 -- m
local DRAG_PIXELS = 8

local memory = view.memory("forest")

---@param flock string
---@param share number of the way to it
local function follow(flock, share)
  local target = birds.flock(flock)
  if target then
    local width, height = view.size()
    local x, y, z = view.to_space(width / 2, height / 2)
    view.look_at(x + share * (target.x - x), y + share * (target.y - y))
    view.orbit({ height = math.max(z + share * (target.z - BELOW_FLOCK - z), 0) })
  end
end

---@param flock string
---@param shown fun(switch: string): boolean
local function define_camera(flock, shown)
  local is_in_window = false
  define.widget("forest_camera", {
    order = -90,
    update = function(seconds)
      local status, _, bearing = view.status(), view.orbit()
      is_in_window = true
      follow(flock, 1 - math.exp(-seconds * math.max(status.speed, 1) / FOLLOWING_SECONDS))
      view.orbit({ bearing = bearing + (shown("orbit") and not status.paused and ORBIT_SPEED * seconds or 0) })
    end,
    draw = function()
      if not is_in_window then
        follow(flock, 1)
        view.orbit({ bearing = shown("orbit") and ORBIT_SPEED * byway.time() or 0 })
      end
      view.show_flocks({ octree = shown("octree") or nil, leaders = shown("leaders") or nil })
    end,
  })
end

-- It takes the place of the tools, for there are no streets to use them on.
local function define_clap()
  ---@type byway.Input?
  local press
  define.widget("toolbar", {})
  define.widget("hints", {})
  define.widget("tools", {
    order = -20,
    input = function(input)
      if
        input.kind == "release"
        and press
        and math.abs(input.x - press.x) + math.abs(input.y - press.y) < DRAG_PIXELS
      then
        local x, y, z = view.to_space(input.x, input.y)
        birds.scare(x, y, math.max(z, 0), CLAP_REACH)
      end
      press = input.kind == "press" and input or input.kind ~= "release" and press or nil
    end,
  })
end

---@param flock string the one to watch
---@param switches {octree: boolean, leaders: boolean, orbit: boolean} as they are at first
function interface.define(flock, switches)
  ---@param switch string
  ---@return boolean
  local function shown(switch)
    return switches[switch] ~= (memory[switch] == true)
  end
  local labels = {
    { "octree", "Show the octree", "shift+1" },
    { "leaders", "Show the leaders", "shift+2" },
    { "orbit", "Circle the flock", "shift+3" },
  }
  for _, label in ipairs(labels) do
    define.command("forest_" .. label[1], {
      about = label[2],
      shortcut = label[3],
      run = function()
        memory[label[1]] = not memory[label[1]]
      end,
    })
  end
  define.panel("forest", {
    title = "Flock",
    icon = "M3 9q5-2 9 5q4-7 9-5",
    order = 1,
    open = true,
    build = function(ui)
      ui.text("Drag to look from another side. Click to clap.", { faint = true })
      for _, label in ipairs(labels) do
        if select(2, ui.checkbox(label[2], shown(label[1]))) then
          view.perform("forest_" .. label[1])
        end
      end
      ui.separator()
      ui.settings("world", switches)
    end,
  })
  define_camera(flock, shown)
  define_clap()
end

return interface
