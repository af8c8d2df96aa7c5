-- The tool that places cameras, their marks on the map, and the panel of what they have caught.
local theme = require("ui.theme")

local define, ecs, sketch = byway.define, byway.ecs, byway.sketch

local CAMERA = "speed_camera:camera"
local PICKING_PIXELS = 20
local FLASH_SECONDS = 0.6

define.tool("speed_camera:place", {
  name = "Speed camera",
  icon = "camera",
  hint = "Click a road to give it a camera, or to take its camera away",
  click = function(pointer)
    local road, share = byway.map.nearest_road(pointer.x, pointer.y, PICKING_PIXELS * pointer.metres_per_pixel)
    if road and ecs.has(road, CAMERA) then
      ecs.remove(road, CAMERA)
    elseif road then
      local x, y = road:point(share)
      ecs.set(road, CAMERA, { x = x, y = y })
    end
  end,
})

define.widget("speed_camera:marks", {
  draw = function()
    for _, road in ipairs(ecs.query(CAMERA)) do
      local camera = ecs.get(road, CAMERA)
      local is_flashing = byway.time() - camera.flashed < FLASH_SECONDS
      sketch.dot(camera.x, camera.y, is_flashing and 14 or 8, { colour = "#ffffff" })
      sketch.dot(camera.x, camera.y, 6, { colour = theme.ALARM })
    end
  end,
})

define.panel("speed_camera:catch", {
  title = "Speed cameras",
  open = true,
  build = function(ui)
    local roads = ecs.query(CAMERA)
    for index, road in ipairs(roads) do
      ui.value(road.name or ("Camera %d"):format(index), ("%d caught"):format(ecs.get(road, CAMERA).caught))
    end
    if #roads == 0 then
      ui.text("Place one with the camera tool.", { faint = true })
    elseif byway.storage.fastest > 0 then
      ui.value("Fastest", ("%.0f km/h"):format(byway.storage.fastest * 3.6))
    end
  end,
})
