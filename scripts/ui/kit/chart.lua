-- Charts of lines, dots or bars, with round axes and the value under the pointer.
local layout = require("ui.kit.layout")
local theme = require("ui.theme")
local touch = require("ui.kit.touch")

local draw, lettering = byway.draw, theme.lettering

local USUAL_HEIGHT, HEADER, FOOTER, LEFT_ROOM = 130, 22, 16, 32
local TICK_SPACING_X, TICK_SPACING_Y = 56, 26 -- at least
local CLOCK_STEPS = { 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600 }
local GRID = { colour = "#e8e9e5" }

---@class ui.Series
---@field points number[][] each `{x, y}`; a `y` that is not a number breaks the line
---@field name? string for the legend
---@field colour? string
---@field kind? "line"|"dots"|"bars"

---@class ui.Axis
---@field unit? string
---@field min? number by default 0 for y, and the least value for x
---@field max? number
---@field least_max? number it reaches at least this far
---@field clock? boolean its values are seconds, shown as minutes and seconds

---@class ui.Chart
---@field title? string
---@field series ui.Series[]
---@field x? ui.Axis
---@field y? ui.Axis
---@field height? number
---@field legend? boolean false leaves it out
---@field marks? number[] values of x at which to draw a line
---@field draw? fun(plot: ui.Plot) for whatever else belongs in it

---@class ui.Scale
---@field low number
---@field high number
---@field step number
---@field axis ui.Axis

---@class ui.Plot: ui.Box
---@field across ui.Scale
---@field up ui.Scale
---@field to_screen fun(x: number, y: number): number, number

---@param value any
---@return boolean
local function is_finite(value)
  return type(value) == "number" and value - value == 0
end

---@param least number
---@param clock? boolean
---@return number
local function round_step(least, clock)
  for _, step in ipairs(clock and CLOCK_STEPS or {}) do
    if step >= least then
      return step
    end
  end
  local unit = 10 ^ math.floor(math.log(least, 10))
  return unit * (least <= unit and 1 or least <= 2 * unit and 2 or least <= 5 * unit and 5 or 10)
end

---@param chart ui.Chart
---@param index 1|2
---@param most_steps number
---@return ui.Scale
local function scale_of(chart, index, most_steps)
  local axis, low, high = (index == 1 and chart.x or index == 2 and chart.y) or {}, math.huge, -math.huge
  for _, series in ipairs(axis.min and axis.max and {} or chart.series) do
    for _, point in ipairs(series.points) do
      local value = point[index]
      if is_finite(value) then
        low, high = value < low and value or low, value > high and value or high
      end
    end
  end
  low = axis.min or (index == 2 or low > high) and math.min(low, 0) or low
  high = axis.max or math.max(high, axis.least_max or -math.huge)
  high = high > low + 1e-9 * math.abs(low) and high or low + 1
  local step = round_step((high - low) / math.max(most_steps, 1), axis.clock)
  if not axis.max and not axis.clock then
    high = math.ceil(high / step - 1e-9) * step
  end
  return { low = low, high = high, step = step, axis = axis }
end

---@param value number
---@param axis ui.Axis
---@return string
local function written(value, axis)
  if axis.clock then
    local seconds = math.floor(math.abs(value) + 0.5)
    return ("%s%d:%02d"):format(value < 0 and "-" or "", math.floor(seconds / 60), seconds % 60)
  end
  return math.abs(value) >= 1e4 and ("%.4gk"):format(value / 1000) or ("%.4g"):format(value + 0.0)
end

---@param plot ui.Plot
local function draw_axes(plot)
  local across, up = plot.across, plot.up
  for tick = math.ceil(up.low / up.step), math.floor(up.high / up.step + 1e-9) do
    local _, y = plot.to_screen(0, tick * up.step)
    draw.box(plot.x, math.floor(y), plot.width, 1, GRID)
    draw.text(written(tick * up.step, up.axis), plot.x - 5, y, lettering(theme.FAINT_INK, 10, false, 1))
  end
  local style, bottom = lettering(theme.FAINT_INK, 10, false, 0.5), plot.y + plot.height + FOOTER / 2 + 2
  local unit, right = across.axis.unit, plot.x + plot.width
  if unit then
    draw.text(unit, right, bottom, lettering(theme.FAINT_INK, 10, false, 1))
    right = right - draw.measure(unit, style) - 6
  end
  for tick = math.ceil(across.low / across.step), math.floor(across.high / across.step + 1e-9) do
    local x, label = plot.to_screen(tick * across.step, 0), written(tick * across.step, across.axis)
    if x + draw.measure(label, style) / 2 <= right + (unit and 0 or 8) then
      draw.text(label, x, bottom, style)
    end
  end
end

---@param plot ui.Plot
---@param series ui.Series
---@param colour string
local function draw_series(plot, series, colour)
  local line, style = {}, { colour = colour, width = 1.6 }
  local fill, bar_width = { colour = colour }, math.max(0.7 * plot.width / (#series.points + 1), 1)
  local _, floor = plot.to_screen(0, math.max(plot.up.low, 0))
  for _, point in ipairs(series.points) do
    if not (is_finite(point[1]) and is_finite(point[2])) then
      draw.polyline(line, style)
      line = {}
    elseif series.kind == "dots" then
      local x, y = plot.to_screen(point[1], point[2])
      draw.circle(x, y, 2, fill)
    elseif series.kind == "bars" then
      local x, y = plot.to_screen(point[1], point[2])
      draw.box(x - bar_width / 2, math.min(y, floor), bar_width, math.abs(floor - y), fill)
    else
      line[#line + 1], line[#line + 2] = plot.to_screen(point[1], point[2])
    end
  end
  draw.polyline(line, style)
end

---@param chart ui.Chart
---@param index integer
---@return string
local function colour_of(chart, index)
  return chart.series[index].colour or theme.SERIES[(index - 1) % #theme.SERIES + 1]
end

---@param plot ui.Plot
---@param chart ui.Chart
local function draw_contents(plot, chart)
  for _, mark in ipairs(chart.marks or {}) do
    draw.box(plot.to_screen(mark, 0) - 0.5, plot.y, 1, plot.height, { colour = theme.FAINT_INK })
  end
  for index, series in ipairs(chart.series) do
    draw_series(plot, series, colour_of(chart, index))
  end
  if chart.draw then
    chart.draw(plot)
  end
end

---Rings the point nearest to the pointer, and gives its values in words.
---@param plot ui.Plot
---@param chart ui.Chart
---@return string?
local function read_off(plot, chart)
  local nearest, least = nil, math.huge
  for _, series in ipairs(chart.series) do
    for _, point in ipairs(series.points) do
      if is_finite(point[1]) and is_finite(point[2]) then
        local x, y = plot.to_screen(point[1], point[2])
        local distance = (x - touch.x) ^ 2 + ((y - touch.y) / (series.kind == "dots" and 1 or 8)) ^ 2
        if distance < least and x >= plot.x then
          nearest, least = point, distance
        end
      end
    end
  end
  if nearest then
    local x, y = plot.to_screen(nearest[1], nearest[2])
    local across, up = plot.across.axis, plot.up.axis
    draw.circle(x, y, 3.5, { colour = theme.INK, width = 1.5 })
    local words = { written(nearest[2], up), up.unit or "", "at", written(nearest[1], across), across.unit }
    return (table.concat(words, " "):gsub("  ", " "))
  end
end

---@param chart ui.Chart
local function draw_legend(chart)
  local style = lettering(theme.FAINT_INK, 11)
  for index, series in ipairs(chart.series) do
    if series.name then
      local x, y = layout.place(draw.measure(series.name, style) + 18, 14)
      draw.circle(x + 4, y + 7, 4, { colour = colour_of(chart, index) })
      draw.text(series.name, x + 12, y + 7, style)
    end
  end
end

---@param chart ui.Chart
return function(chart)
  if type(chart) ~= "table" or type(chart.series) ~= "table" then
    error("a chart takes a table such as { series = { { points = { { 0, 1 }, { 1, 4 } } } } }", 2)
  end
  local height = chart.height or USUAL_HEIGHT
  local x, y, width = layout.place(nil, height)
  local shown = layout.sheet().shown
  local plot =
    { x = x + LEFT_ROOM, y = y + HEADER + 2, width = width - LEFT_ROOM, height = height - HEADER - FOOTER - 2 }
  if y < shown.y + shown.height and y + height > shown.y then
    local across, up = scale_of(chart, 1, plot.width / TICK_SPACING_X), scale_of(chart, 2, plot.height / TICK_SPACING_Y)
    local wide, high = plot.width / (across.high - across.low), plot.height / (up.high - up.low)
    plot.across, plot.up = across, up
    function plot.to_screen(along, value)
      return plot.x + (along - across.low) * wide, plot.y + plot.height - (value - up.low) * high
    end
    draw_axes(plot)
    draw.within(plot.x, plot.y - 3, plot.width + 2, plot.height + 6, draw_contents, plot, chart)
    local reading = layout.is_under_pointer(x, y, width, height) and read_off(plot, chart) or up.axis.unit or ""
    local title_style, style = lettering(theme.INK, 12, true), lettering(theme.FAINT_INK, 11, false, 1)
    draw.text(
      theme.shorten(chart.title or "", width - draw.measure(reading, style) - 8, title_style),
      x,
      y + 9,
      title_style
    )
    draw.text(reading, x + width, y + 9, style)
  end
  if #chart.series > 1 and chart.legend ~= false then
    layout.row(draw_legend, chart)
  end
end
