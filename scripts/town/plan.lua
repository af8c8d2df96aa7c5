-- Where everything lies, in metres east and north of the market cross.

---@class town.Street
---@field name string
---@field profile string
---@field course (string|number[])[] places, and points to bend through between them
---@field changes table<string, string>? the profile from a place onwards

---@class town.Plan
local plan = {}

---@type table<string, number[]>
plan.places = {
  roundabout = { -210, 10 },
  corn_exchange = { -112, 16 },
  market_cross = { 0, 0 },
  mill_corner = { 98, -13 },
  bridge_west = { 152, -12 },
  bridge_east = { 204, -3 },
  east_cross = { 270, 15 },
  toll_house = { 400, 50 },
  east_gate = { 540, 58 },
  west_corner = { -330, 5 },
  west_gate = { -455, 20 },
  school = { -215, 118 },
  church = { -108, 116 },
  park_gate = { 10, 108 },
  north_corner = { -184, 218 },
  vicarage = { -88, 228 },
  north_cross = { 22, 212 },
  weir_west = { 166, 214 },
  weir_east = { 218, 217 },
  orchard = { 292, 218 },
  orchard_end = { 430, 262 },
  north_gate = { -200, 335 },
  glebe_end = { 44, 330 },
  meadow = { 268, 120 },
  crescent = { -318, 176 },
  crescent_end = { -330, 285 },
  forge_end = { -345, 96 },
  chapel = { -222, -88 },
  tannery = { -4, -98 },
  elms = { -345, -98 },
  elms_end = { -480, -112 },
  brickfield = { -352, -215 },
  south_west_gate = { -470, -262 },
  gasworks = { -204, -188 },
  foundry = { -98, -194 },
  south_cross = { 10, -202 },
  viaduct_west = { 128, -203 },
  viaduct_east = { 184, -197 },
  wharf = { 298, -174 },
  maltings = { 422, -168 },
  south_east_gate = { 520, -190 },
  paddock = { 412, -58 },
  paddock_end = { 525, -52 },
  south_corner = { 26, -312 },
  south_gate = { 22, -385 },
}

-- Where roads leave the map.
---@type table<string, number[]>
plan.edges = {
  west = { -780, -25 },
  north = { -285, 560 },
  east = { 790, 120 },
  south_east = { 770, -320 },
  south = { -30, -570 },
  south_west = { -750, -350 },
}

---@type town.Street[]
plan.streets = {
  {
    name = "High Street",
    profile = "high_street",
    course = {
      "roundabout",
      "corn_exchange",
      "market_cross",
      "mill_corner",
      "bridge_west",
      "bridge_east",
      "east_cross",
      "toll_house",
      "east_gate",
      { 670, 72 },
      "east",
    },
    changes = { east_cross = "street", east_gate = "country_road" },
  },
  {
    name = "West Road",
    profile = "street",
    course = { "roundabout", "west_corner", "west_gate", { -610, 12 }, "west" },
    changes = { west_gate = "country_road" },
  },
  {
    name = "North Road",
    profile = "parking_street",
    course = { "roundabout", "school", "north_corner", "north_gate", { -255, 440 }, "north" },
    changes = { north_gate = "country_road" },
  },
  { name = "Chapel Road", profile = "parking_street", course = { "roundabout", "chapel", "gasworks" } },
  {
    name = "Wharf Avenue",
    profile = "country_road",
    course = {
      "south_west",
      { -610, -325 },
      "south_west_gate",
      "brickfield",
      "gasworks",
      "foundry",
      "south_cross",
      "viaduct_west",
      "viaduct_east",
      "wharf",
      "maltings",
      "south_east_gate",
      { 640, -265 },
      "south_east",
    },
    changes = { south_west_gate = "street", gasworks = "avenue", wharf = "street", south_east_gate = "country_road" },
  },
  {
    name = "Market Street",
    profile = "terrace_street",
    course = {
      "glebe_end",
      "north_cross",
      "park_gate",
      "market_cross",
      "tannery",
      "south_cross",
      "south_corner",
      "south_gate",
      { -12, -475 },
      "south",
    },
    changes = {
      north_cross = "parking_street",
      park_gate = "street",
      south_cross = "parking_street",
      south_gate = "country_road",
    },
  },
  {
    name = "Park Road",
    profile = "parking_street",
    course = {
      "north_corner",
      "vicarage",
      "north_cross",
      "weir_west",
      "weir_east",
      "orchard",
      { 365, 228 },
      "orchard_end",
    },
    changes = { weir_west = "street", orchard = "terrace_street" },
  },
  {
    name = "Meadow Road",
    profile = "parking_street",
    course = { "wharf", { 290, -80 }, "east_cross", "meadow", "orchard" },
  },
  { name = "Church Lane", profile = "terrace_street", course = { "corn_exchange", "church", "vicarage" } },
  { name = "School Lane", profile = "terrace_street", course = { "school", "church", "park_gate" } },
  {
    name = "Mill Lane",
    profile = "terrace_street",
    course = { "chapel", { -115, -88 }, "tannery", { 52, -98 }, { 88, -68 }, "mill_corner" },
  },
  {
    name = "The Crescent",
    profile = "terrace_street",
    course = { "west_gate", { -452, 95 }, { -402, 165 }, "crescent", { -268, 136 }, "school" },
  },
  { name = "Crescent Rise", profile = "terrace_street", course = { "crescent", { -308, 230 }, "crescent_end" } },
  { name = "Elm Road", profile = "terrace_street", course = { "forge_end", "west_corner", "elms", "brickfield" } },
  { name = "Elm Close", profile = "terrace_street", course = { "elms", { -415, -92 }, "elms_end" } },
  {
    name = "Paddock Way",
    profile = "terrace_street",
    course = { "meadow", { 330, 136 }, { 384, 112 }, "toll_house", "paddock", "maltings" },
  },
  { name = "Paddock Close", profile = "terrace_street", course = { "paddock", { 470, -46 }, "paddock_end" } },
  {
    name = "Foundry Road",
    profile = "angled_street",
    course = { "foundry", { -102, -262 }, { -58, -312 }, "south_corner" },
  },
}

-- The places at which bridges begin, going along their streets.
plan.bridges = { bridge_west = true, weir_west = true, viaduct_west = true }

-- Elsewhere, side roads give way.
plan.rules = {
  { place = "roundabout", rule = "roundabout", reach = 25 },
  { place = "market_cross", rule = "signals" },
  { place = "east_cross", rule = "signals" },
  { place = "south_cross", rule = "signals" },
  { place = "gasworks", rule = "signals" },
  { place = "wharf", rule = "signals" },
}

plan.river = {
  { 60, 900 },
  { 190, 640 },
  { 135, 450 },
  { 180, 310 },
  { 192, 215 },
  { 170, 105 },
  { 178, -8 },
  { 190, -105 },
  { 156, -200 },
  { 150, -310 },
  { 240, -450 },
  { 215, -640 },
  { 320, -900 },
}

-- Houses stand within this, and fields outside it.
plan.outline = {
  { -505, 60 },
  { -480, 190 },
  { -375, 330 },
  { -180, 345 },
  { 90, 365 },
  { 300, 300 },
  { 480, 300 },
  { 500, 140 },
  { 575, 40 },
  { 565, -110 },
  { 510, -240 },
  { 260, -255 },
  { 90, -385 },
  { -90, -375 },
  { -200, -275 },
  { -460, -305 },
  { -530, -130 },
}

plan.centre = { -30, 10 }

return plan
