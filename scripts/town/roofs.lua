-- Buildings as they look from above.
local palette = require("town.palette")
local shapes = require("town.shapes")

local map = byway.map

local roofs = {}

---@param frame town.Frame
---@return number 1 if its left faces away from the sun, which is in the north-west, and else -1
local function shaded_side(frame)
  return frame.cos + frame.sin < 0 and 1 or -1
end

---@param frame town.Frame its centre
---@param length number
---@param width number
---@param options byway.AreaOptions
function roofs.flat(frame, length, width, options)
  map.area(shapes.rectangle(frame, length, width), options)
end

---A roof whose ridge runs along the frame.
---@param frame town.Frame its centre
---@param length number
---@param width number
---@param options byway.AreaOptions
---@param hip? number how far short of each end the ridge stops
function roofs.pitched(frame, length, width, options, hip)
  roofs.flat(frame, length, width, options)
  local eaves, gable = shaded_side(frame) * width / 2, length / 2
  local ridge = gable - (hip or 0)
  local slope = { { -gable, eaves }, { -ridge, 0 }, { ridge, 0 }, { gable, eaves } }
  map.area(shapes.place(frame, slope), { surface = palette.roof_shade })
end

return roofs
