-- The palette, the console, keys, settings, hints and files.
local keys = require("ui.keys")
local overlays = require("ui.overlays")

local define, view, window = byway.define, byway.view, byway.window

byway.test("the palette finds by words or initials, and its key is not typed into it", function(sim)
  local runs = 0
  define.command("feed", {
    about = "Feed the ducks",
    run = function()
      runs = runs + 1
    end,
  })
  for _, query in ipairs({ "ducks feed", "FTD" }) do
    sim.press("/")
    sim.type(query .. "\n")
  end
  sim.equal(runs, 2)
  sim.press("ctrl+k")
  sim.type("overlay de\n")
  sim.equal(overlays.current(), "delay")
  sim.press("ctrl+k")
  sim.type("qqq \n")
  assert(sim.sees("Nothing is called that.") and not view.status().paused)
  sim.press("escape")
  assert(not sim.sees("Nothing is called that."))
end)

byway.test("the console runs, prints, completes, recalls, and survives mistakes", function(sim)
  sim.press("`")
  sim.type("x = 6 * 7\nprint('it is', x)\n")
  assert(sim.sees("it is   42"))
  sim.type("byw")
  sim.press("tab")
  sim.type(".traffic.tot")
  sim.press("tab")
  sim.type("().spawned + 1234\n")
  sim.equal(sim.sees("1234"), "1234")
  sim.type("math.a")
  sim.press("tab")
  assert(sim.sees("abs   acos   asin   atan"))
  sim.press("ctrl+a")
  sim.type("os.exit()\n")
  assert(sim.sees("sandbox"))
  for _ = 1, 4 do
    sim.press("up")
  end
  sim.type(" + 1\nx\n")
  sim.equal(sim.sees("43"), "43")
  sim.press("`")
  assert(not sim.sees("Console"))
  sim.type("`x")
  sim.equal(sim.sees("x"), "x")
  sim.press("escape")
  assert(not sim.sees("Console"))
end)

byway.test("a key can be given to something else, and given back", function(sim)
  sim.press("h")
  sim.click("Filter")
  sim.type("pause")
  sim.click("Space")
  sim.press("c")
  sim.equal({ window.recall("key.pause"), keys.of("panel/charts") }, { "c" })
  sim.press("space")
  assert(not view.status().paused)
  sim.press("c")
  assert(view.status().paused)
  sim.click("Back to the usual keys")
  sim.equal({ keys.of("pause"), keys.of("panel/charts") }, { "space", "c" })
end)

byway.test("the panels' buttons leave a narrow window room for its menu and title", function(sim)
  local panels = require("ui.panels")
  sim.frame()
  for width = 320, 800, 10 do
    sim.above(width - panels.bar_width(width), 200)
  end
  sim.equal(panels.bar_width(640), panels.bar_width(3840))
end)

byway.test("no two stock actions want one key", function(sim)
  sim.frame()
  for _, action in ipairs(keys.actions()) do
    sim.equal(action.entry.shortcut and action.keys[1], action.entry.shortcut)
  end
end)

byway.test("declared settings are controls, and a restart is asked for", function(sim)
  sim.open("crossroads")
  sim.click("This world")
  sim.click({ "Main flow", 0.2 })
  sim.click({ "Lanes", 0.7 })
  sim.click("Rule")
  sim.click("Roundabout")
  local values = {}
  for _, setting in ipairs(byway.settings()) do
    values[setting.name] = setting.value
  end
  sim.equal({ values.main_flow, values.lanes, values.rule }, { 1000, 2, "roundabout" })
  sim.click("Restart")
  assert(window.pending().restart)
end)

byway.test("the mods panel shows an error under its owner", function(sim)
  sim.expect_errors(1)
  byway.on("test:bang", function()
    error("no ink")
  end)
  byway.after(0.1, "test:bang")
  sim.run(1)
  sim.press("m")
  assert(sim.sees("no ink"))
  sim.frame(1.5)
  assert(sim.sees("ms a second"))
end)

byway.test("hints come until they are dismissed", function(sim)
  sim.frame()
  window.remember("hints", nil)
  sim.click("Next")
  assert(sim.sees("2 of 4"))
  sim.click("Close Change the streets")
  assert(not sim.sees("of 4"))
  sim.equal(window.recall("hints"), "done")
end)

byway.test("the first hint goes once it has been followed", function(sim)
  local west, east = byway.map.node(-50, 0), byway.map.node(50, 0)
  byway.map.road(west, east)
  local car = byway.traffic.spawn({ from = west, to = east })
  sim.run(4, sim.frame)
  window.remember("hints", nil)
  sim.click(car)
  sim.press("escape")
  assert(sim.sees("2 of 4"))
end)

byway.test("the gallery opens a world, and explains how to get a town", function(sim)
  sim.click("Menu")
  sim.click("Open…")
  sim.click("Your own town")
  assert(sim.sees("openstreetmap.org"))
  sim.click("Worlds")
  for _ = 1, 40 do
    if not sim.sees("Sugiyama") then
      sim.scroll({ screen_x = 640, screen_y = 400 }, -1)
    end
  end
  sim.click("Sugiyama")
  sim.equal(window.pending().world, "ring")
  assert(not sim.sees("Your own town"))
end)

byway.test("a dropped map is opened, a mod's folder is added, and a script is asked about", function(sim)
  sim.drop("/somewhere/town.osm.pbf")
  sim.drop("/somewhere/trams/init.lua")
  sim.equal({ window.pending().world, window.pending().mod }, { "/somewhere/town.osm.pbf", "/somewhere/trams/" })
  sim.drop("/somewhere/valley.lua")
  sim.click("Open it as a world")
  sim.equal(window.pending().world, "/somewhere/valley.lua")
end)
