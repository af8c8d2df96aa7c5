/* byway.geo: between the world and a GIS. */
#include "api/geo_api.h"

#include "api/budget.h"
#include "api/edits.h"

#define MOST_RASTER_CELLS 2e9

enum { WORK_PER_CELL = 2, WORK_PER_POINT = 30 };

static Vec2 to_degrees(void *context, Vec2 point) {
    OsmPosition position = osm_unproject(context, point);
    return (Vec2){position.longitude, position.latitude};
}

static Vec2 from_degrees(void *context, Vec2 degrees) {
    return osm_project(context, (OsmPosition){degrees.y, degrees.x});
}

Globe geo_globe(OsmProjection *projection) {
    return (Globe){projection, to_degrees, from_degrees};
}

OsmProjection geo_projection(const Scripts *scripts) {
    return scripts->has_projection ? scripts->projection : osm_projection((OsmPosition){0, 0});
}

void geo_charge(lua_State *lua, double work) {
    budget_charge(lua, (int64_t)lesser(work, WORK_LIMIT / 5.0));
}

const char *geo_raster_path(lua_State *lua, int index) {
    const char *path = loader_resolve(lua, luaL_checkstring(lua, index));
    files_check_map(lua, path);
    loader_note_file(scripts_of(lua), path);
    return path;
}

bool geo_open_raster(Raster *raster, const char *path, RasterDef def, Error *error) {
    def.shuns_links = true;
    if (!raster_open(raster, path, &def, error))
        return false;
    if ((double)raster->width * raster->height <= MOST_RASTER_CELLS)
        return true;
    raster_close(raster);
    return error_set(error, "%s has over two billion cells; clip it to the map first", path);
}

typedef struct {
    Raster *raster;
    VectorizeDef def;
    VectorizeCounts counts;
} Export;

static bool write_export(void *context, FILE *file, Error *error) {
    Export *export = context;
    return vectorize_to_geojson(export->raster, &export->def, file, &export->counts, error);
}

int geo_give_export(lua_State *lua, int index, Raster *raster, VectorizeDef def) {
    OsmProjection projection = geo_projection(scripts_of(lua));
    Globe globe = geo_globe(&projection);
    Export export = {.raster = raster, .def = def};
    export.def.globe = &globe;
    files_write_by(lua, luaL_checkstring(lua, index), write_export, &export);
    geo_charge(lua, (double)WORK_PER_CELL * raster->width * raster->rows_read +
                        (double)WORK_PER_POINT * export.counts.points);
    lua_pushinteger(lua, export.counts.features);
    return 2;
}

Box geo_area_read(lua_State *lua, int index) {
    const char *complaint = "'area' must be {west, south, east, north}";
    double edges[4] = {0};
    if (!lua_istable(lua, index))
        return box_empty();
    bool is_given = lua_getfield(lua, index, "area") == LUA_TTABLE;
    if (is_given)
        numbers_read(lua, complaint, 4, 4, edges);
    lua_pop(lua, 1);
    if (is_given && !(edges[0] < edges[2] && edges[1] < edges[3]))
        raise_error(lua, "%s", complaint);
    return is_given ? (Box){{edges[0], edges[1]}, {edges[2], edges[3]}} : box_empty();
}

static int position(lua_State *lua) {
    OsmProjection projection = geo_projection(scripts_of(lua));
    OsmPosition place = osm_unproject(&projection, point_arguments(lua, 1));
    lua_pushnumber(lua, place.latitude);
    lua_pushnumber(lua, place.longitude);
    lua_pushboolean(lua, scripts_of(lua)->has_projection);
    return 3;
}

const Module GEO_MODULE = {
    .name = "geo",
    .about = "Polygons from grids, and GeoJSON. A file is named as for `byway.write`, and is replaced only once it is "
             "whole.",
    .entries =
        (const Entry[]){
            {"polygons", geo_polygons, "values: (number|false)[]; grid: byway.Grid|byway.FluidGrid; breaks?: number[]",
             "byway.Polygon[]",
             "One for each patch of cells that are equal, or in one band, and joined by their sides."},
            {"write_grid", geo_write_grid,
             "name: string; values: (number|false)[]; grid: byway.Grid|byway.FluidGrid; options?: byway.Bands",
             "string; integer", "Writes those as `byway vectorize` does, and gives the path and their count."},
            {"write", geo_write_features, "name: string; features: byway.Feature[]", "string", "Gives the path."},
            {"position", position, "x: number; y: number", "number; number; boolean",
             "Latitude and longitude, and whether they are real: a map that was not imported lies at 0, 0."},
            {0}},
    .records = (const Record *const[]){&GRID_RECORD, &BANDS_RECORD, &POLYGON_RECORD, &FEATURE_RECORD, NULL},
};
