-- An empty world. Traffic comes as streets are drawn, until the player sets its amount.
local storage = byway.storage

local METRES_PER_VEHICLE = 70

byway.map.describe({ title = "New world", view = { -240, -135, 240, 135 } })

byway.every(2, function()
  local count, options = byway.traffic.kept()
  local roads = #byway.map.roads()
  if count == (storage.count or 0) and roads ~= storage.roads then
    local wanted = math.floor(byway.map.reachable() / METRES_PER_VEHICLE)
    options.edges = 0.5
    if pcall(byway.traffic.keep, wanted, options) then
      storage.count, storage.roads = wanted, roads
    end
  end
end)
