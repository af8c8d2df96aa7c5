-- The toolkit, all in one table. A control is made afresh in each frame, by a call that also gives what was done to it.
local card = require("ui.kit.card")
local controls = require("ui.kit.controls")
local dialog = require("ui.kit.dialog")
local layout = require("ui.kit.layout")
local lists = require("ui.kit.lists")
local messages = require("ui.messages")
local texts = require("ui.kit.texts")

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
  slider_on_release = controls.slider_on_release,
  section = controls.section,
  area = controls.area,
  choice = lists.choice,
  dropdown = lists.dropdown,
  list = lists.list,
  field = require("ui.kit.field"),
  chart = require("ui.kit.chart"),

  settings = require("ui.kit.settings"),

  title = dialog.title,
  dialog = dialog.open,
  close_dialog = dialog.close,
  notify = messages.notify,
  attempt = messages.attempt,
  callout = messages.callout,
}

return kit
