/* Writing a script's points, lines and polygons as GeoJSON. */
#include "api/geo_api.h"

#include "api/budget.h"
#include "api/edits.h"
#include "api/handles.h"
#include "base/polygon.h"
#include "raster/geojson.h"

#define ROAD_TOLERANCE 0.1 /* m */

enum { MOST_PROPERTIES = 200, WORK_PER_POINT = 30, WORK_PER_PROPERTY = 30 };

typedef struct {
    lua_State *lua;
    GeoJson json;
    OsmProjection projection;
    Vec2Array flattened;
} Features;

const Record FEATURE_RECORD = {
    "byway.Feature", "It has one of a point, a line and an outline.",
    (const Field[]){{"point?", AS_TABLE, 0, "", .type = "number[]"},
                    {"line?", AS_ANYTHING, 0, "A road gives its centre line.", .type = "number[][]|byway.Road"},
                    {"outline?", AS_TABLE, 0, "Either way round.", .type = "number[][]"},
                    {"holes?", AS_TABLE, 0, "", .type = "number[][][]"},
                    {"properties?", AS_TABLE, 0, "", .type = "table<string, number|string|boolean>"},
                    {0}}};

static int compare_names(const void *first, const void *second) {
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

/* From the table on top, in order of name. */
static void write_properties(Features *features) {
    lua_State *lua = features->lua;
    const char *names[MOST_PROPERTIES];
    int count = 0;
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        if (lua_type(lua, -2) != LUA_TSTRING || count == MOST_PROPERTIES)
            raise_error(lua, "properties must have names, and be no more than %d", MOST_PROPERTIES);
        names[count++] = lua_tostring(lua, -2);
        budget_charge(lua, WORK_PER_PROPERTY + (int64_t)(lua_rawlen(lua, -2) + lua_rawlen(lua, -1)));
    }
    qsort(names, (size_t)count, sizeof *names, compare_names);
    for (int i = 0; i < count; i++) {
        lua_pushstring(lua, names[i]);
        int type = lua_rawget(lua, -2);
        if (type == LUA_TNUMBER)
            geojson_number(&features->json, names[i], lua_tonumber(lua, -1), false);
        else if (type == LUA_TSTRING)
            geojson_text(&features->json, names[i], lua_tostring(lua, -1));
        else if (type == LUA_TBOOLEAN)
            geojson_boolean(&features->json, names[i], lua_toboolean(lua, -1));
        else
            raise_error(lua, "the property '%s' is a %s", names[i], lua_typename(lua, type));
        lua_pop(lua, 1);
    }
}

static void write_point(Features *features, Vec2 point) {
    OsmPosition position = osm_unproject(&features->projection, point);
    budget_charge(features->lua, WORK_PER_POINT);
    geojson_point(&features->json, (Vec2){position.longitude, position.latitude});
}

/* This and the next two take what is on top. */
static void write_line(Features *features) {
    lua_State *lua = features->lua;
    array_clear(&features->flattened);
    if (handle_test(lua, -1, HANDLE_ROAD)) {
        const Path *centre = &map_road(settled_map(lua), check_road(lua, -1))->centre;
        path_flatten(centre, 0, centre->length, 0, ROAD_TOLERANCE, &features->flattened);
    }
    int count = features->flattened.count;
    const Vec2 *points = lua_istable(lua, -1) ? points_read(lua, -1, &count) : features->flattened.items;
    if (count < 2)
        raise_error(lua, "a line must be a road, or two points or more");
    geojson_begin_geometry(&features->json, "LineString");
    geojson_open_list(&features->json);
    for (int i = 0; i < count; i++)
        write_point(features, points[i]);
    geojson_close_list(&features->json);
}

static void write_ring(Features *features, bool is_hole) {
    lua_State *lua = features->lua;
    int count = 0;
    const Vec2 *points = lua_istable(lua, -1) ? points_read(lua, -1, &count) : NULL;
    if (count > 0 && vec2_equal(points[0], points[count - 1]))
        count--;
    if (count < 3)
        raise_error(lua, "an outline or a hole needs three corners or more");
    bool is_backwards = (ring_area(points, count) > 0) == is_hole;
    geojson_open_list(&features->json);
    for (int i = 0; i <= count; i++)
        write_point(features, points[(is_backwards ? count - i : i) % count]);
    geojson_close_list(&features->json);
    lua_pop(lua, 2);
}

static void write_polygon(Features *features, int feature) {
    lua_State *lua = features->lua;
    geojson_begin_geometry(&features->json, "Polygon");
    geojson_open_list(&features->json);
    write_ring(features, false);
    int holes = lua_getfield(lua, feature, "holes") == LUA_TTABLE ? (int)lua_rawlen(lua, -1) : 0;
    for (int hole = 1; hole <= holes; hole++) {
        lua_rawgeti(lua, -1, hole);
        write_ring(features, true);
    }
    geojson_close_list(&features->json);
}

static void write_feature(Features *features, int feature) {
    lua_State *lua = features->lua;
    record_read(lua, feature, &FEATURE_RECORD, NULL);
    geojson_begin_feature(&features->json);
    if (lua_getfield(lua, feature, "properties") == LUA_TTABLE)
        write_properties(features);
    if (lua_getfield(lua, feature, "point") != LUA_TNIL) {
        geojson_begin_geometry(&features->json, "Point");
        write_point(features, point_read(lua, -1, "'point'"));
    } else if (lua_getfield(lua, feature, "line") != LUA_TNIL) {
        write_line(features);
    } else if (lua_getfield(lua, feature, "outline") != LUA_TNIL) {
        write_polygon(features, feature);
    } else {
        raise_error(lua, "a feature needs a point, a line or an outline");
    }
    geojson_end_feature(&features->json);
}

static int write_list(lua_State *lua) {
    Features *features = lua_touserdata(lua, 1);
    for (lua_Integer i = 1; i <= (lua_Integer)lua_rawlen(lua, 2); i++) {
        if (lua_rawgeti(lua, 2, i) != LUA_TTABLE)
            raise_error(lua, "feature %d is not a table", (int)i);
        write_feature(features, 3);
        lua_settop(lua, 2);
    }
    return 0;
}

/* A script's mistake is left on the stack, for the file must be closed before it is raised. */
static bool write_file(void *context, FILE *file, Error *error) {
    (void)error;
    Features *features = context;
    lua_State *lua = features->lua;
    features->json = geojson_begin(file, GEOJSON_USUAL_DECIMALS, NULL);
    lua_pushcfunction(lua, write_list);
    lua_pushlightuserdata(lua, features);
    lua_pushvalue(lua, 2);
    bool sound = lua_pcall(lua, 2, 0, 0) == LUA_OK;
    array_free(&features->flattened);
    geojson_end(&features->json);
    return sound;
}

int geo_write_features(lua_State *lua) {
    const char *name = luaL_checkstring(lua, 1);
    luaL_checktype(lua, 2, LUA_TTABLE);
    files_write_by(lua, name, write_file, &(Features){.lua = lua, .projection = geo_projection(scripts_of(lua))});
    return 1;
}
