-- How a kind of vehicle gets from stop to stop, and how it takes on passengers.
local guided = require("transit.guided")
local streets = require("transit.streets")

local modes = {}

---@class transit.Call where passengers stand for a vehicle
---@field x number
---@field y number
---@field heading number

---@class transit.Plan
---@field route any the mode's own plain data
---@field calls transit.Call[]
---@field times number[] seconds of travel from the first stop

---@class transit.Mode
---@field most_stops integer
---@field serves fun(road: byway.Road, kind: string): boolean
---@field locate fun(kind: string, x: number, y: number, reach: number): byway.Road?, number?
---@field plan fun(kind: string, points: transit.Point[]): transit.Plan?, integer? or the point out of reach
---@field drop fun(route: any)
---@field dispatch fun(kind: string, route: any): any
---@field progress fun(vehicle: any): {state: string, stops_left: integer, at_stop: boolean, x: number?, y: number?}
---@field dwell fun(vehicle: any, seconds: number)
---@field withdraw fun(vehicle: any): boolean
---@field sketch fun(kind: string, route: any, style: byway.SketchStyle)

---@class transit.Boarding a kind's params, where it has them
---@field capacity integer
---@field doors integer
---@field door_seconds number to open and close them
---@field board_seconds number for each passenger, at one door
---@field alight_seconds number

---@type transit.Boarding
local USUAL = { capacity = 8, doors = 1, door_seconds = 5, board_seconds = 3, alight_seconds = 2 }

local definitions, revision = {}, nil

---@param kind string
---@return table
local function definition_of(kind)
  if revision ~= byway.view.revision() then
    definitions, revision = {}, byway.view.revision()
  end
  definitions[kind] = definitions[kind] or byway.definition("vehicle", kind)
  return definitions[kind]
end

---@param kind string
---@return transit.Mode
function modes.of(kind)
  return definition_of(kind).runs_on and guided or streets
end

---@param kind string
---@return transit.Boarding
function modes.boarding(kind)
  local params, boarding = definition_of(kind).params or {}, {}
  for name, usual in pairs(USUAL) do
    boarding[name] = params[name] or usual
  end
  return boarding
end

return modes
