/* A land-cover raster as the ground. */
#include "api/geo_api.h"

#include "sim/cover_edits.h"

#define MAP_MARGIN 1000.0 /* m round an imported map */
#define FURTHEST_LAND 1e5 /* m from the origin */

enum { WORK_PER_RASTER = 2000000, MOST_LISTED = MOST_LAND_CLASSES - 1 };

typedef struct {
    LandClass range;
    double shares[SPLAT_LAYERS];
    double value;
} ClassOptions;

const Record LAND_CLASS_RECORD = {
    "byway.LandClass", "A value or a range of them, and the share of each layer there. The rest is grass.",
    (const Field[]){{"value?", AS_NUMBER, offsetof(ClassOptions, value), "", -INFINITY, INFINITY, NULL},
                    {"from?", AS_NUMBER, offsetof(ClassOptions, range.from), "Inclusive.", -INFINITY, INFINITY, NULL},
                    {"to?", AS_NUMBER, offsetof(ClassOptions, range.to), "Likewise.", -INFINITY, INFINITY, NULL},
                    {"scrub?", AS_NUMBER, offsetof(ClassOptions, shares[COVER_SCRUB]), "", 0, 1, NULL},
                    {"earth?", AS_NUMBER, offsetof(ClassOptions, shares[COVER_EARTH]), "", 0, 1, NULL},
                    {"water?", AS_NUMBER, offsetof(ClassOptions, shares[COVER_WATER]), "", 0, 1, NULL},
                    {0}}};

const Record LAND_IMPORT_RECORD = {
    "byway.LandImport", "",
    (const Field[]){
        {"classes", AS_TABLE, 0, "Up to 255. The first that fits a cell counts.", .type = "byway.LandClass[]"},
        {"area?", AS_TABLE, 0, "`{west, south, east, north}` to stretch it over, wherever it says that it lies.",
         .type = "number[]"},
        {"crs?", AS_TEXT, offsetof(RasterDef, crs), .about = "Its coordinate system, whatever the file says."},
        {"band?", AS_INTEGER, offsetof(RasterDef, band), "Of several.", 1, UINT16_MAX, NULL},
        {0}}};

const Record RASTER_FACTS_RECORD = {
    "byway.RasterFacts", "",
    (const Field[]){{"columns", AS_INTEGER, .about = ""},
                    {"rows", AS_INTEGER, .about = ""},
                    {"on_globe", AS_BOOLEAN, .about = "It has a place and a coordinate system."},
                    {"cell", AS_NUMBER, .about = "The width of one, in its own units; 1 if it has no place."},
                    {"values?", AS_TABLE, 0, "Rising; none if there are over 255.",
                     .type = "{value: number, cells: integer, colour: string?}[]"},
                    {0}}};

static int classes_read(lua_State *lua, int options, LandClass *classes) {
    lua_getfield(lua, options, "classes");
    int count = (int)lua_rawlen(lua, -1);
    if (count < 1 || count >= MOST_LAND_CLASSES)
        raise_error(lua, "'classes' must be a list of 1 to %d, such as {{value = 1, water = 1}}",
                    MOST_LAND_CLASSES - 1);
    for (int i = 0; i < count; i++) {
        ClassOptions class = {.range = {-INFINITY, INFINITY, 0}, .value = NAN};
        lua_rawgeti(lua, -1, i + 1);
        record_read(lua, -1, &LAND_CLASS_RECORD, &class);
        lua_pop(lua, 1);
        float weights[SPLAT_LAYERS];
        double total = 0;
        for (int layer = 0; layer < SPLAT_LAYERS; layer++) {
            weights[layer] = (float)(class.shares[layer] * SPLAT_WHOLE);
            total += class.shares[layer];
        }
        if (total > 1 + 1e-6)
            raise_error(lua, "the shares of class %d come to more than 1", i + 1);
        classes[i] = isnan(class.value) ? class.range : (LandClass){class.value, class.value, 0};
        classes[i].splat = splat_from_weights(weights);
    }
    return count;
}

static Vec2 middle_of(const Raster *raster) {
    return affine_apply(&raster->affine, (Vec2){raster->width / 2.0, raster->height / 2.0});
}

/* A map that has no place on the globe takes that of the raster's middle. */
static bool read_on_globe(Scripts *scripts, Raster *raster, LandCoverDef def, LandCover *land, Error *error) {
    Globe own;
    if (!globe_open(&own, raster->crs, error))
        return false;
    Vec2 middle = own.to_degrees(own.context, middle_of(raster));
    bool is_fixed = scripts->world->import.imported;
    OsmProjection projection =
        is_fixed ? scripts->projection : osm_projection((OsmPosition){middle.y, remainder(middle.x, 360)});
    Globe world = geo_globe(&projection);
    def.raster_globe = &own;
    def.world_globe = &world;
    if (is_fixed)
        def.area = box_grow(map_bounds(scripts->world->map), MAP_MARGIN);
    bool sound =
        (osm_position_is_valid(projection.centre) || error_set(error, "its coordinates are not on the globe")) &&
        land_cover_read(land, raster, &def, error);
    globe_close(&own);
    if (sound) {
        scripts->projection = projection;
        scripts->has_projection = true;
    }
    return sound;
}

static bool read_land(Scripts *scripts, Raster *raster, LandCoverDef def, LandCover *land, Error *error) {
    Box area = def.area;
    def.area = box_is_empty(area) ? box_around((Vec2){0, 0}, FURTHEST_LAND) : area;
    if (!box_is_empty(area))
        raster->affine = (Affine){{area.low.x, area.high.y},
                                  {(area.high.x - area.low.x) / raster->width, 0},
                                  {0, (area.low.y - area.high.y) / raster->height}};
    else if (raster->is_placed && raster->crs)
        return read_on_globe(scripts, raster, def, land, error);
    else
        raster->affine.origin = vec2_subtract(raster->affine.origin, middle_of(raster));
    return land_cover_read(land, raster, &def, error);
}

static void charge_for(lua_State *lua, Raster *raster) {
    double cells = (double)raster->width * raster->rows_read;
    raster_close(raster);
    geo_charge(lua, WORK_PER_RASTER + cells);
}

int ground_import(lua_State *lua) {
    luaL_checktype(lua, 2, LUA_TTABLE);
    RasterDef reading = {0};
    record_read(lua, 2, &LAND_IMPORT_RECORD, &reading);
    LandClass classes[MOST_LAND_CLASSES];
    LandCoverDef def = {
        .classes = classes, .class_count = classes_read(lua, 2, classes), .area = geo_area_read(lua, 2)};
    const char *path = geo_raster_path(lua, 1);
    Scripts *scripts = scripts_of(lua);
    settled_map(lua);
    Raster raster;
    LandCover land;
    Error error;
    if (!geo_open_raster(&raster, path, reading, &error))
        raise_error(lua, "%s", error.message);
    bool sound = read_land(scripts, &raster, def, &land, &error);
    if (sound)
        cover_replace_land(&scripts->world->cover, &land, map_edits_done(lua));
    charge_for(lua, &raster);
    if (!sound)
        raise_error(lua, "cannot import %s: %s", path, error.message);
    return give_box(lua, land_cover_bounds(&scripts->world->cover.land));
}

typedef struct {
    double value;
    long cells;
    int colour; /* negative for none */
} ValueCount;

typedef struct {
    ValueCount values[MOST_LISTED]; /* rising */
    int count;                      /* more than MOST_LISTED once they no longer fit */
} Census;

static void count_run(Census *census, const Raster *raster, double value, int cells) {
    int at = 0;
    while (at < census->count && census->values[at].value < value)
        at++;
    if (at < census->count && census->values[at].value == value) {
        census->values[at].cells += cells;
    } else if (++census->count <= MOST_LISTED) {
        memmove(&census->values[at + 1], &census->values[at], (size_t)(census->count - 1 - at) * sizeof(ValueCount));
        census->values[at] = (ValueCount){value, cells, raster_colour(raster, value)};
    }
}

static bool take_census(Raster *raster, Census *census, Error *error) {
    double *cells = NEW_MANY(double, raster->width);
    bool sound = true;
    while (sound && raster->rows_read < raster->height && census->count <= MOST_LISTED) {
        sound = raster_read_row(raster, cells, error);
        for (int start = 0, end = 1; sound && start < raster->width && census->count <= MOST_LISTED; start = end++) {
            while (end < raster->width && cells[end] == cells[start])
                end++;
            if (raster_has_data(raster, cells[start]))
                count_run(census, raster, cells[start], end - start);
        }
    }
    free(cells);
    return sound;
}

static void push_values(lua_State *lua, const Census *census) {
    lua_newtable(lua);
    for (const ValueCount *each = census->values; each < census->values + census->count; each++) {
        char colour[sizeof "#ffffffff"];
        snprintf(colour, sizeof colour, "#%06x", (unsigned)each->colour);
        lua_newtable(lua);
        set_number(lua, "value", each->value);
        set_integer(lua, "cells", each->cells);
        set_text(lua, "colour", each->colour >= 0 ? colour : NULL);
        append_to_list(lua);
    }
}

int ground_survey_raster(lua_State *lua) {
    RasterDef reading = {.band = (int)clamp((double)luaL_optinteger(lua, 2, 0), 0, UINT16_MAX)};
    const char *path = geo_raster_path(lua, 1);
    Raster raster;
    Error error;
    if (!geo_open_raster(&raster, path, reading, &error))
        raise_error(lua, "%s", error.message);
    Census census = {0};
    bool sound = take_census(&raster, &census, &error);
    Raster facts = {.width = raster.width, .height = raster.height, .affine = raster.affine};
    bool is_on_globe = raster.is_placed && raster.crs;
    charge_for(lua, &raster);
    if (!sound)
        raise_error(lua, "cannot read %s: %s", path, error.message);
    lua_newtable(lua);
    set_integer(lua, "columns", facts.width);
    set_integer(lua, "rows", facts.height);
    set_boolean(lua, "on_globe", is_on_globe);
    set_number(lua, "cell", vec2_length(facts.affine.across));
    if (census.count <= MOST_LISTED) {
        push_values(lua, &census);
        lua_setfield(lua, -2, "values");
    }
    return 1;
}
