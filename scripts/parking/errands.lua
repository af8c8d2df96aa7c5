-- Cars that drive from spot to spot, and stay a while in each.
local parking = byway.parking

local errands = {}

---@class parking.Errands
---@field cars integer
---@field stay number the mean of the seconds for which a car stays
---@field pick? fun(): number, number a place to go; by default, beside any spot

---@param seconds number
---@return number
local function about(seconds)
  return -seconds * math.log(1 - math.random())
end

---@return number, number
local function anywhere()
  local spot = parking.any(math.random())
  return spot and spot.x or 0, spot and spot.y or 0
end

---Puts the cars in spots when the world starts, and keeps them going.
---@param options parking.Errands
function errands.keep(options)
  local pick = options.pick or anywhere

  ---@return table<integer, boolean>
  local function own()
    byway.storage.errands = byway.storage.errands or {}
    return byway.storage.errands
  end

  byway.on("errand", function(errand)
    local car = own()[errand.car] and parking.car(errand.car)
    if car and not parking.send(car, pick()) then
      byway.after(about(options.stay), "errand", errand)
    end
  end)

  byway.on("parked", function(event)
    if own()[event.vehicle.id] then
      byway.after(about(options.stay), "errand", { car = event.vehicle.id })
    end
  end)

  byway.on("demand_cleared", function()
    byway.storage.errands, byway.storage.errands_are_off = {}, true
  end)

  byway.on("start", function()
    if byway.storage.errands_are_off then
      return
    end
    for _ = 1, options.cars do
      local x, y = pick()
      local car = parking.place({ x = x, y = y, within = math.huge })
      if car then
        own()[car.id] = true
        byway.after(about(options.stay), "errand", { car = car.id })
      end
    end
  end)
end

byway.define.event("errand", { about = "A car that runs errands is due to set off." })

return errands
