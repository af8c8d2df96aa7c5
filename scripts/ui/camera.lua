-- Dragging and zooming. The wheel and the keys ask for a move, which the camera then glides through.
local view = byway.view

local camera = {}

local ZOOM_PER_NOTCH = 1.25
local GLIDE_SECONDS = 0.07
local AT_REST = 1e-3

-- What is left to do; the zoom is a logarithm.
local pan_x, pan_y, zoom = 0.0, 0.0, 0.0
local focus_x, focus_y = 0.0, 0.0
---@type number[]? the pixel at which the pointer holds the picture
local grip

---Moves the picture as if dragged by so many pixels.
---@param x number
---@param y number
function camera.pan(x, y)
  pan_x, pan_y = pan_x + x, pan_y + y
end

---Magnifies about a pixel, by default the middle one.
---@param factor number
---@param x? number
---@param y? number
function camera.zoom(factor, x, y)
  local width, height = view.size()
  zoom = zoom + math.log(factor)
  focus_x, focus_y = x or width / 2, y or height / 2
end

function camera.fit()
  pan_x, pan_y, zoom = 0, 0, 0
  view.fit()
end

byway.define.widget("camera", {
  order = -100,

  update = function(seconds)
    local nearly_there = math.max(math.abs(pan_x), math.abs(pan_y), math.abs(zoom)) < AT_REST
    local share = nearly_there and 1 or 1 - math.exp(-seconds / GLIDE_SECONDS)
    view.pan(share * pan_x, share * pan_y)
    view.zoom(math.exp(share * zoom), focus_x, focus_y)
    pan_x, pan_y, zoom = (1 - share) * pan_x, (1 - share) * pan_y, (1 - share) * zoom
  end,

  input = function(input)
    if input.kind == "press" or input.kind == "release" then
      grip = input.kind == "press" and { input.x, input.y } or nil
    elseif input.kind == "move" and grip then
      view.pan(input.x - grip[1], input.y - grip[2])
      grip = { input.x, input.y }
    elseif input.kind == "wheel" then
      camera.zoom(ZOOM_PER_NOTCH ^ input.motion_y, input.x, input.y)
    end
  end,
})

return camera
