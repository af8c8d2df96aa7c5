-- Editing one line of UTF-8. A place in it is a number of bytes, and always lies between two characters.
local maths = require("maths")

local editing = {}

local LONGEST = 4096 -- bytes

---@class ui.Edit
---@field text string
---@field caret integer
---@field anchor integer the other end of the selection

---@param text string
---@param place integer
---@param direction integer
---@return integer
function editing.step(text, place, direction)
  repeat
    place = maths.clamp(place + direction, 0, #text)
  until place == 0 or not text:match("^[\x80-\xBF]", place + 1)
  return place
end

---@param text string
---@param place integer
---@param direction integer
---@return integer
local function word_step(text, place, direction)
  if direction > 0 then
    return text:match("^[^%w_\x80-\xFF]*[%w_\x80-\xFF]*()", place + 1) - 1
  end
  return place + 1 - text:sub(1, place):reverse():match("^[^%w_\x80-\xFF]*[%w_\x80-\xFF]*()")
end

---@param edit ui.Edit
---@return integer, integer
function editing.selection(edit)
  return math.min(edit.caret, edit.anchor), math.max(edit.caret, edit.anchor)
end

---Puts text in place of the selection. Line ends and other control characters become spaces.
---@param edit ui.Edit
---@param text string
function editing.insert(edit, text)
  local from, to = editing.selection(edit)
  local room = LONGEST - #edit.text + to - from
  text = text:sub(1, 2 * LONGEST):gsub("[\r\n]+$", ""):gsub("%c", " ")
  text = #text > room and text:sub(1, editing.step(text, math.max(room, 0) + 1, -1)) or text
  edit.text = edit.text:sub(1, from) .. text .. edit.text:sub(to + 1)
  edit.caret, edit.anchor = from + #text, from + #text
end

---@param edit ui.Edit
---@param key byway.Input
---@param direction integer
---@return integer
local function neighbour(edit, key, direction)
  return (key.control and word_step or editing.step)(edit.text, edit.caret, direction)
end

---@param edit ui.Edit
---@param key byway.Input
---@return integer?
local function place_moved_to(edit, key)
  local from, to = editing.selection(edit)
  local collapses = from < to and not key.shift
  if key.text == "left" then
    return collapses and from or neighbour(edit, key, -1)
  elseif key.text == "right" then
    return collapses and to or neighbour(edit, key, 1)
  end
  return key.text == "home" and 0 or key.text == "end" and #edit.text or nil
end

---Tells whether the key means anything here.
---@param edit ui.Edit
---@param key byway.Input
---@return boolean
function editing.press(edit, key)
  local from, to = editing.selection(edit)
  local place = place_moved_to(edit, key)
  if place then
    edit.caret, edit.anchor = place, key.shift and edit.anchor or place
  elseif key.text == "backspace" or key.text == "delete" then
    edit.anchor = from < to and edit.anchor or neighbour(edit, key, key.text == "delete" and 1 or -1)
    editing.insert(edit, "")
  elseif key.control and key.text == "a" then
    edit.anchor, edit.caret = 0, #edit.text
  elseif key.control and (key.text == "c" or key.text == "x") and from < to then
    byway.view.copy(edit.text:sub(from + 1, to))
    if key.text == "x" then
      editing.insert(edit, "")
    end
  else
    return false
  end
  return true
end

return editing
