-- Arrows that show a fluid's velocity, evenly spaced on the screen.
local fluid, sketch, view = byway.fluid, byway.sketch, byway.view

local SPACING = 34 -- pixels, at least
local ZOOM_STEP = 1.3 -- between which the arrows keep their places

---@param name string of the fluid
---@param full_speed number at which an arrow reaches the next
---@param colour string
return function(name, full_speed, colour)
  local grid = assert(fluid.grid(name))
  local gap = ZOOM_STEP ^ math.ceil(math.log(SPACING / view.status().pixels_per_metre, ZOOM_STEP))
  local west, north = view.to_world(0, 0)
  local east, south = view.to_world(view.size())
  local style = { colour = colour, width = 1, arrow = true }
  east, north = math.min(east, grid.x + grid.columns * grid.cell), math.min(north, grid.y + grid.rows * grid.cell)
  for y = grid.y + gap * (math.max(math.floor((south - grid.y) / gap), 0) + 0.5), north, gap do
    for x = grid.x + gap * (math.max(math.floor((west - grid.x) / gap), 0) + 0.5), east, gap do
      local u, v = fluid.sample(name, "u", x, y), fluid.sample(name, "v", x, y)
      local speed = math.sqrt(u * u + v * v)
      if speed > full_speed / 12 and fluid.sample(name, "solid", x, y) < 0.5 then
        local reach = 0.45 * gap * math.sqrt(math.min(speed / full_speed, 1)) / speed
        sketch.line({ { x - u * reach, y - v * reach }, { x + u * reach, y + v * reach } }, style)
      end
    end
  end
end
