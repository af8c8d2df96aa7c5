-- Icons: strokes on a grid of 24, written as SVG path data.
local read_path = require("ui.kit.svg_path")

local draw = byway.draw

local icons = {}

local GRID, STROKE = 24, 1.9

---@param x number
---@param y number
---@param radius number
---@return string
local function ring(x, y, radius)
  return ("M%g %ga%g %g 0 1 1 %g 0a%g %g 0 1 1 %g 0"):format(
    x - radius,
    y,
    radius,
    radius,
    2 * radius,
    radius,
    radius,
    -2 * radius
  )
end

---@param x number
---@param y number
---@return string
local function dot(x, y)
  return ("M%g %gh.3"):format(x - 0.15, y)
end

---By name. A mod may give path data wherever a name is wanted.
---@type table<string, string>
icons.paths = {
  back = "M4 12a8 8 0 1 0 2.5-5.8L4 8.5M4 4v4.5h4.5M12 8v4.5l3 1.5",
  bridge = "M2 8h20M4 8v11M20 8v11M4 19a8 8 0 0 1 16 0M12 8v3",
  bulldoze = "M5 18h8a2 2 0 0 0 0-4H5a2 2 0 0 0 0 4M5 14V7h5l2 7M15 15h3M20 10q-3 5 2 8",
  camera = "M3 8h4l2-3h6l2 3h4v11H3z" .. ring(12, 13, 3),
  car = "M5 17H3v-5l3-5.5h9l3 5 3 1V17h-2M9.5 17h5M3.5 11.5H18" .. ring(7.2, 17, 2) .. ring(16.8, 17, 2),
  chart = "M4 4v16h16M8 15l3.5-5 3 3L20 6",
  check = "M5 13l4.5 4.5L19 7",
  clock = ring(12, 12, 8.5) .. "M12 7.5V12l3 2",
  close = "M6 6l12 12M18 6L6 18",
  cone = "M3 20h18M6.5 20L11 4h2l4.5 16M9.3 10h5.4M8 15h8",
  console = "M3 5h18v14H3zM7 9.5l3 2.5-3 2.5M12.5 15H17",
  curve = "M5 17Q5 5 17 5" .. ring(5, 19, 2) .. ring(19, 5, 2),
  detector = "M5 3v18M19 3v18M12 7l3.5 5-3.5 5-3.5-5z",
  down = "M6 9l6 6 6-6",
  export = "M12 4v11M7.5 10.5L12 15l4.5-4.5M5 20h14",
  faster = "M5 6l6 6-6 6M13 6l6 6-6 6",
  file = "M6 3h8l4 4v14H6zM14 3v4h4",
  film = "M3 7h12v10H3zM15 11l6-3v8l-6-3",
  flow = ring(5, 18, 2) .. "M7 18h3c5 0-1-11 5-11h5M17 3.5L20.5 7 17 10.5",
  folder = "M3 5h6l2 3h10v11H3z",
  follow = ring(12, 12, 6) .. "M12 2v4M12 18v4M2 12h4M18 12h4" .. dot(12, 12),
  help = ring(12, 12, 9) .. "M9.5 9.5a2.5 2.5 0 1 1 3.7 2.2Q12 12.4 12 13.5" .. dot(12, 17),
  inspect = "M5 4l5 15 2.5-6.5L19 10z",
  junction = "M9 3v6H3M15 3v6h6M9 21v-6H3M15 21v-6h6",
  lanes = "M4 4v16M20 4v16M9.3 4v3M9.3 10.5v3M9.3 17v3M14.7 4v3M14.7 10.5v3M14.7 17v3",
  layers = "M12 4l9 5-9 5-9-5zM3 14.5l9 5 9-5",
  left = "M15 6l-6 6 6 6",
  menu = "M4 7h16M4 12h16M4 17h16",
  minus = "M5 12h14",
  mods = "M4 8h4.5a2.7 2.7 0 1 1 3 0H16v4.5a2.7 2.7 0 1 1 0 3V20H4z",
  move = "M12 3v18M3 12h18M9.5 5.5L12 3l2.5 2.5M9.5 18.5L12 21l2.5-2.5M5.5 9.5L3 12l2.5 2.5"
    .. "M18.5 9.5L21 12l-2.5 2.5",
  pause = "M8.5 5v14M15.5 5v14",
  play = "M8 5v14l11-7z",
  plus = "M5 12h14M12 5v14",
  prop = "M12 3l8 4.5v9L12 21l-8-4.5v-9zM4 7.5l8 4.5 8-4.5M12 12v9",
  redo = "M15 5l5 5-5 5M20 10H9a4.5 4.5 0 0 0 0 9h3",
  reverse = "M4 8h16M16 4l4 4-4 4M20 16H4M8 12l-4 4 4 4",
  right = "M9 6l6 6-6 6",
  road = "M8 4L4 20M16 4l4 16M12 4v2.5M12 10v3M12 16.5V20",
  roundabout = ring(12, 12, 5.5) .. dot(12, 12) .. "M12 2v4.5M12 17.5V22M2 12h4.5M17.5 12H22",
  save = "M4 4h13l3 3v13H4zM8 4v5h7V4M8 20v-6h8v6",
  search = ring(10.5, 10.5, 6.5) .. "M15.5 15.5L20 20",
  select = "M3.5 15.5h5v5h-5zM15.5 3.5h5v5h-5zM6 15.5Q6 6 15.5 6M13 13l2.5 8 1.7-3.8L21 15.5z",
  settings = "M4 7h8M17 7h3M4 17h3M12 17h8" .. ring(14.5, 7, 2.5) .. ring(9.5, 17, 2.5),
  signal = "M10 2.5h4a3 3 0 0 1 3 3v13a3 3 0 0 1-3 3h-4a3 3 0 0 1-3-3v-13a3 3 0 0 1 3-3"
    .. ring(12, 7, 0.7)
    .. ring(12, 12, 0.7)
    .. ring(12, 17, 0.7),
  slower = "M19 6l-6 6 6 6M11 6l-6 6 6 6",
  split = "M2 12h7M15 12h7M12 3v3M12 18v3" .. ring(12, 12, 3),
  step = "M6 6v12l8-6zM18 6v12",
  straight = "M6.5 17.5l11-11" .. ring(5, 19, 2) .. ring(19, 5, 2),
  tool = "M12 3l9 9-9 9-9-9z",
  trash = "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
  undo = "M9 5l-5 5 5 5M4 10h11a4.5 4.5 0 0 1 0 9h-3",
  up = "M6 15l6-6 6 6",
  warning = "M12 4l9.5 16h-19zM12 10v4" .. dot(12, 17),
  walker = ring(13, 4.5, 1.8) .. "M8 21l3-7 1-6M11 14l4 3v4M7 12l1.5-3L12 8l2 3.5 3 1",
  wheel = ring(12, 12, 9) .. ring(12, 12, 2) .. "M3.2 10.5L10 11.7M20.8 10.5L14 11.7M12 14v7",
  world = "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14",
}

---@type table<string, number[][]>
local shapes = {}

---One that is neither a name nor a path is drawn as a question mark, so that a slip costs a mod only its icon.
---@param icon string
---@param x number of its middle
---@param y number
---@param size number
---@param colour string
function icons.draw(icon, x, y, size, colour)
  shapes[icon] = shapes[icon] or read_path(icons.paths[icon] or icon) or read_path(icons.paths.help)
  local style = { colour = colour, width = math.max(STROKE * size / GRID, 1.3) }
  for _, line in ipairs(shapes[icon]) do
    draw.polyline(line, style, x - size / 2, y - size / 2, size / GRID)
  end
end

return icons
