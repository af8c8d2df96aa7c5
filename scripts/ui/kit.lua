-- The toolkit, all in one table. A control is made afresh in each frame, by a call that also gives what was done to it.
local card = require("ui.card")
local controls = require("ui.controls")
local layout = require("ui.layout")
local lists = require("ui.lists")
local messages = require("ui.messages")
local texts = require("ui.texts")

---@class ui.Kit
local kit = {
  card = card.show,
  row = layout.row,
  room = layout.room,

  text = texts.text,
  heading = texts.heading,
  warning = texts.warning,
  value = texts.value,
  separator = texts.separator,
  space = texts.space,

  button = controls.button,
  checkbox = controls.checkbox,
  slider = controls.slider,
  section = controls.section,
  area = controls.area,
  choice = lists.choice,
  dropdown = lists.dropdown,
  list = lists.list,
  field = require("ui.field"),
  chart = require("ui.chart"),

  notify = messages.notify,
  callout = messages.callout,
}

return kit
