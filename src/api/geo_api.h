/* What byway.geo and byway.ground share. */
#pragma once

#include "api/state.h"
#include "raster/vectorize.h"

extern const Module GEO_MODULE, GROUND_MODULE;

/* A map that was not imported lies where the equator meets the prime meridian. The projection must outlive it. */
Globe geo_globe(OsmProjection *projection);
OsmProjection geo_projection(const Scripts *scripts);
/* For work whose size is known only afterwards. A callback can afford a few such calls, however large. */
void geo_charge(lua_State *lua, double work);

/* Raises an error unless the script may read the file named at `index`. Pushes and returns its path. */
const char *geo_raster_path(lua_State *lua, int index);
bool geo_open_raster(Raster *raster, const char *path, RasterDef def, Error *error);
/* Vectorises a raster that is placed in the world into the file named at `index`, and gives the path and the count of
 * features. The raster must own nothing but what Lua does. */
int geo_give_export(lua_State *lua, int index, Raster *raster, VectorizeDef def);
/* From the option `area` of the table at `index`; empty if it has none. */
Box geo_area_read(lua_State *lua, int index);

/* geo_features.c */
int geo_write_features(lua_State *lua);
extern const Record FEATURE_RECORD;
/* geo_grids.c */
int geo_polygons(lua_State *lua);
int geo_write_grid(lua_State *lua);
extern const Record GRID_RECORD, BANDS_RECORD, POLYGON_RECORD;
/* ground_import.c */
int ground_import(lua_State *lua);
int ground_survey_raster(lua_State *lua);
extern const Record LAND_IMPORT_RECORD, LAND_CLASS_RECORD, RASTER_FACTS_RECORD;
/* ground_api.c */
/* How many edits of the map could be undone now. */
int map_edits_done(lua_State *lua);
