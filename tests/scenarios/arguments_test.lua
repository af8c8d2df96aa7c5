-- What `make fuzz` does to the API's arguments, in small and from a seed.
local map, traffic = byway.map, byway.traffic

local MODULES = { "map", "traffic", "define", "ecs", "stats", "walking", "parking", "physics", "ways", "ground" }
local ROUNDS, MOST_ARGUMENTS = 12, 4

---@param list any[]
---@return any
local function any(list)
  return list[math.random(#list)]
end

---@return any[]
local function make_values()
  local west, east = map.node(-100, 0), map.node(100, 0)
  local road = map.road(west, east)
  local car = traffic.spawn({ from = west, to = east })
  local values = { west, east, road, road.lanes[1], car, tostring, true, false, "", "car", "street", "\0\255%s" }
  for _, number in ipairs({ 0, 1, -1, 0.5, 30, 0 / 0, 1 / 0, -1e300, math.maxinteger, math.mininteger }) do
    table.insert(values, number)
    table.insert(values, { number, 5, x = number, y = 5, from = west, to = east })
  end
  return values
end

byway.test("calls with arguments drawn at random leave a world that runs and is saved", function(sim)
  local values, refused = make_values(), 0
  for _ = 1, ROUNDS do
    for _, call in pairs(byway[any(MODULES)]) do
      local arguments = {}
      for index = 1, math.random(MOST_ARGUMENTS) do
        arguments[index] = any(values)
      end
      refused = refused + (pcall(call, table.unpack(arguments)) and 0 or 1)
    end
    sim.run(0.2)
  end
  sim.above(refused, 0)
  sim.load(sim.save())
end, { seeds = 8 })
