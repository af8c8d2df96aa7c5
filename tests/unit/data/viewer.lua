-- Keys that work the interface, or change the world. It has no part in a step.
local overlays = require("ui.overlays")
local panels = require("ui.panels")
local selection = require("ui.understand.selection")
local tools = require("ui.tools")

local view, map = byway.view, byway.map

local turn = 0

local function key(shortcut, run)
  byway.define.command(shortcut, { about = shortcut, shortcut = shortcut, run = run })
end

local function in_turn(list)
  return list[turn % #list + 1]
end

key("f6", function()
  turn = turn + 1
  panels.show(in_turn(view.list("panel")))
  overlays.show(in_turn(view.list("overlay")))
  local things = {
    vehicle = in_turn(byway.traffic.vehicles()),
    junction = in_turn(map.junctions()),
    street = byway.watch.lane_at(0, 0, 500),
  }
  local kind = in_turn({ "vehicle", "junction", "street" })
  selection.set(kind, things[kind])
end)

key("f7", function()
  byway.traffic.vehicles()[1]:remove()
end)

key("f9", function()
  turn = turn + 1
  tools.choose(in_turn(view.list("tool")))
end)
