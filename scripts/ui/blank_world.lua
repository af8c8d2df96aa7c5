-- An empty world. Traffic comes as streets are drawn, until the player sets its amount.
local METRES_PER_VEHICLE = 70

byway.map.describe({ title = "New world", view = { -240, -135, 240, 135 } })

byway.every(2, function()
  local count, options = byway.traffic.kept()
  local roads = #byway.map.roads()
  if count == (byway.storage.count or 0) and roads ~= byway.storage.roads then
    local wanted = math.floor(byway.map.reachable() / METRES_PER_VEHICLE)
    options.edges = 0.5
    if pcall(byway.traffic.keep, wanted, options) then
      byway.storage.count, byway.storage.roads = wanted, roads
    end
  end
end)
