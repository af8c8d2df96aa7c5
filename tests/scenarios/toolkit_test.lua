-- The tool API and the controls, worked as a user would work them.
local tools = require("ui.tools")

local define, view = byway.define, byway.view

local function show(build)
  define.panel("test", { title = "Test", open = true, build = build })
end

local function take_logging_tool(sim, answers)
  local log, tool = {}, { name = "Logger", shortcut = "f7" }
  for _, name in ipairs({ "start", "stop", "click", "grab", "drop", "cancel" }) do
    tool[name] = function(pointer)
      log[#log + 1] = pointer and ("%s %.0f %.0f"):format(name, pointer.x, pointer.y) or name
      return answers[name]
    end
  end
  define.tool("logger", tool)
  sim.click("Logger")
  return function()
    return table.concat(log, ", ")
  end
end

byway.test("a tool gets clicks and drags in metres", function(sim)
  local log = take_logging_tool(sim, { grab = true })
  sim.click({ 10, 20 })
  sim.drag({ 30, 40 }, { 80, 90 })
  sim.press("escape")
  sim.equal(log(), "start, click 10 20, grab 30 40, drop 80 90, cancel, stop")
  sim.equal(tools.current(), "inspect")
end)

byway.test("a press that moves under 8 pixels is a click, and a drag that no tool takes pans", function(sim)
  local log = take_logging_tool(sim, {})
  sim.drag({ screen_x = 650, screen_y = 350 }, { screen_x = 657, screen_y = 350 })
  sim.equal(log(), "start, click 17 10")
  sim.equal(view.to_world(640, 360), 0)
  sim.drag({ screen_x = 650, screen_y = 350 }, { screen_x = 660, screen_y = 350 })
  sim.equal(log(), "start, click 17 10, grab 10 10")
  sim.equal(view.to_world(640, 360), -10)
end)

byway.test("a tool that has something to cancel stays in hand, and a click on a panel misses it", function(sim)
  local log = take_logging_tool(sim, { cancel = true })
  show(function(ui)
    ui.text("Some words")
  end)
  sim.click("Some words")
  sim.click({ 0, 0 }, { button = "right" })
  sim.equal(log(), "start, cancel")
  sim.press("f7")
  sim.equal(log(), "start, cancel, stop")
end)

byway.test("a callback that fails is switched off and the rest of the tool goes on", function(sim)
  local hovers = 0
  define.tool("broken", {
    name = "Broken",
    click = function()
      error("no ink")
    end,
    hover = function()
      hovers = hovers + 1
    end,
  })
  sim.expect_errors(1)
  sim.click("Broken")
  sim.click({ 0, 0 })
  sim.click({ 5, 0 })
  assert(select(2, sim.errors()):find("no ink ('click' of the tool 'broken' is switched off)", 1, true))
  sim.above(hovers, 1)
end)

byway.test("a button acts when it is let go over it, unless it is disabled", function(sim)
  local count, on = 0, false
  show(function(ui)
    on = ui.checkbox("Armed", on)
    count = count + (ui.button("Fire", { enabled = on }) and 1 or 0)
  end)
  sim.click("Fire")
  sim.click("Armed")
  sim.drag("Fire", "Armed")
  sim.equal({ count, on }, { 0, true })
  sim.click("Fire")
  sim.equal(count, 1)
end)

byway.test("a slider keeps to its steps and its ends, and finishes once", function(sim)
  local value, finishes = 10, 0
  show(function(ui)
    local _, finished
    value, _, finished = ui.slider("Gap", value, 0, 40, { step = 5, unit = "m" })
    finishes = finishes + (finished and 1 or 0)
  end)
  sim.drag({ "Gap", 0.25 }, { "Gap", 0.78 })
  sim.equal({ value, finishes }, { 30, 1 })
  assert(sim.sees("30 m"))
  sim.drag("Gap", { screen_x = 5, screen_y = 400 })
  sim.equal(value, 0)
end)

byway.test("a long list scrolls, and a dropdown closes on a choice", function(sim)
  local items, chosen, kind = {}, nil, "car"
  for index = 1, 500 do
    items[index] = ("item %03d"):format(index)
  end
  show(function(ui)
    kind = ui.dropdown("Kind", kind, { "car", { value = "bus", label = "Omnibus" } })
    chosen = ui.list("Items", items, chosen, { rows = 4 })
  end)
  assert(not sim.sees("item 010"))
  sim.scroll("item 001", -5)
  sim.click("item 010")
  sim.click("Kind")
  sim.click("Omnibus")
  sim.equal({ chosen, kind }, { "item 010", "bus" })
  assert(not sim.sees("car"))
end)

byway.test("a field edits whole characters, uses the clipboard, and keeps keys from the commands", function(sim)
  local text, entered = "", nil
  show(function(ui)
    local _, enter
    text, _, enter = ui.field("Name", text)
    entered = enter and text or entered
  end)
  sim.click("Name")
  sim.type("Große Straße 東京")
  sim.press("backspace")
  sim.equal(text, "Große Straße 東")
  assert(not view.status().paused)
  for _, key in ipairs({ "home", "ctrl+shift+right", "ctrl+x", "delete", "end", "ctrl+v", "left", "left", "delete" }) do
    sim.press(key)
  end
  sim.type("ss\n")
  sim.equal(entered, "Straße 東Grosse")
  sim.press("space")
  assert(view.status().paused)
end)

byway.test("a panel too tall for the window scrolls, and hidden controls take no clicks", function(sim)
  local pressed
  show(function(ui)
    for index = 1, 40 do
      pressed = ui.button(("Button %02d"):format(index)) and index or pressed
    end
  end)
  assert(not sim.sees("Button 40"))
  sim.click({ screen_x = 990, screen_y = 700 })
  sim.equal(pressed, nil)
  sim.scroll("Button 01", -100)
  sim.click("Button 40")
  sim.equal(pressed, 40)
end)

byway.test("a chart has round axes and reads off the point under the pointer", function(sim)
  show(function(ui)
    ui.chart({ title = "Queue", y = { unit = "m" }, series = { { points = { { 0, 3 }, { 5, 0 / 0 }, { 10, 47 } } } } })
  end)
  assert(sim.sees("40") == "40" and sim.sees("60") == "60")
  sim.hover({ screen_x = 1250, screen_y = 160 })
  assert(sim.sees("47 m at 10"))
end)

byway.test("a tooltip comes after a moment, with the shortcut", function(sim)
  define.tool("tipped", { name = "Tipped", about = "Does very little.", shortcut = "ctrl+f7" })
  sim.hover("Tipped")
  assert(not sim.sees("Does very little."))
  sim.frame(1)
  assert(sim.sees("Does very little.") and sim.sees("Ctrl+F7"))
end)

byway.test("icons are read from SVG path data", function(sim)
  local read_path = require("ui.kit.svg_path")
  sim.equal(read_path("m1 2 3-4h.5.5V9z"), { { 1, 2, 4, -2, 4.5, -2, 5, -2, 5, 9, 1, 2 } })
  local arc = read_path("M10 0A10 10 0 1 1 0-10")[1]
  for index = 1, #arc, 2 do
    sim.near(arc[index] ^ 2 + arc[index + 1] ^ 2, 100, 1e-9)
  end
  sim.above(arc[4], 0)
  sim.equal(read_path("roadd"), nil)
  for name, data in pairs(require("ui.icons").paths) do
    assert(read_path(data), name)
  end
end)

byway.test("Tab goes from control to control, and the keys work each", function(sim)
  local state = { name = "", on = false, size = 5, fruit = "apple", clicks = 0 }
  show(function(ui)
    state.name = ui.field("Name", state.name)
    state.on = ui.checkbox("On", state.on)
    ui.button("Never", { enabled = false })
    state.size = ui.slider("Size", state.size, 0, 10, { step = 1 })
    state.fruit = ui.dropdown("Fruit", state.fruit, { "apple", "pear", "plum" })
    state.clicks = state.clicks + (ui.button("Go") and 1 or 0)
  end)
  local function press(keys)
    for key in keys:gmatch("%S+") do
      sim.press(key)
    end
  end
  sim.click("Name")
  sim.type("Ann")
  press("tab space tab right right left tab return tab down down return shift+tab tab")
  sim.equal(state, { name = "Ann", on = true, size = 6, fruit = "plum", clicks = 0 })
  assert(not view.status().paused)
  press("escape space")
  assert(view.status().paused)
end)

byway.test("Tab stays within a dialog, and scrolls to what is out of sight", function(sim)
  local ui, clicked = require("ui.kit"), nil
  sim.frame()
  ui.dialog({
    build = function()
      for number = 1, 40 do
        clicked = ui.button("Button " .. number) and number or clicked
      end
    end,
  })
  sim.frame()
  assert(not sim.sees("Button 40"))
  sim.press("tab")
  sim.press("shift+tab")
  assert(sim.sees("Button 40"))
  sim.press("return")
  sim.equal(clicked, 40)
end)

byway.test("Tab begins in the panel that has just been opened", function(sim)
  sim.frame()
  sim.press("ctrl+,")
  assert(sim.sees("Size of the interface"))
  sim.press("tab")
  sim.press("return")
  assert(not sim.sees("Size of the interface"))
end)
