-- Says what a closed way or a multipolygon looks like from above.
local values = require("osm.values")

local areas = {}

---@alias osm.AreaKind "building"|"water"|"park"|"grass"|"wood"|"pitch"|"car_park"|"square"

-- The first rule that matches wins.
local RULES = {
  { kind = "water", key = "natural", among = values.set("water") },
  { kind = "water", key = "waterway", among = values.set("riverbank dock") },
  { kind = "water", key = "landuse", among = values.set("reservoir basin") },
  { kind = "water", key = "leisure", among = values.set("swimming_pool") },
  { kind = "pitch", key = "leisure", among = values.set("pitch playground") },
  { kind = "park", key = "leisure", among = values.set("park garden common dog_park golf_course") },
  { kind = "park", key = "landuse", among = values.set("recreation_ground village_green cemetery allotments") },
  { kind = "wood", key = "natural", among = values.set("wood scrub") },
  { kind = "wood", key = "landuse", among = values.set("forest orchard") },
  { kind = "grass", key = "landuse", among = values.set("grass meadow flowerbed") },
  { kind = "grass", key = "natural", among = values.set("grassland heath") },
  { kind = "car_park", key = "amenity", among = values.set("parking") },
  { kind = "square", key = "place", among = values.set("square") },
  { kind = "square", key = "area:highway", among = values.set("pedestrian footway") },
}
local WALKWAYS = values.set("pedestrian footway")

---@param tags osm.Tags
---@return boolean
local function is_hidden(tags)
  return tags.location == "underground" or tags.parking == "underground" or tags.indoor == "yes" or tags.tunnel == "yes"
end

---@param tags osm.Tags
---@return osm.AreaKind?
function areas.kind(tags)
  if tags.area == "no" or is_hidden(tags) then
    return nil
  elseif tags.building and tags.building ~= "no" then
    return "building"
  end
  for _, rule in ipairs(RULES) do
    if rule.among[tags[rule.key]] then
      return rule.kind
    end
  end
  -- A closed footway is only a loop unless it says otherwise.
  return WALKWAYS[tags.highway] and (tags.area == "yes" or tags.type == "multipolygon") and "square" or nil
end

local HOMES = values.set(
  "yes house detached semidetached_house terrace bungalow residential apartments dormitory houseboat farm cabin "
    .. "static_caravan"
)
local SHOPS = values.set("retail supermarket kiosk")
local WORKPLACES = values.set(
  "office commercial industrial warehouse factory manufacture school university college kindergarten hospital hotel "
    .. "public civic government fire_station train_station sports_centre sports_hall museum"
)
local SERVING = values.set("restaurant cafe bar pub fast_food pharmacy bank post_office marketplace cinema theatre")
local UNSTAFFED = values.set("parking bicycle_parking shelter toilets place_of_worship")

---What a building is for. One of which nothing more is said is taken for a home, as most are.
---@param tags osm.Tags
---@return "home"|"work"|"shop"|"other"
function areas.use(tags)
  local kind = tags["building:use"] or tags.building
  if tags.shop or SHOPS[kind] or SERVING[tags.amenity] then
    return "shop"
  elseif UNSTAFFED[tags.amenity] or tags.power or tags.historic == "ruins" then
    return "other"
  elseif WORKPLACES[kind] or tags.office or tags.craft or tags.amenity or tags.tourism or tags.man_made == "works" then
    return "work"
  end
  return HOMES[kind] and "home" or "other"
end

return areas
