/* byway.ground: reading, painting, wearing and exporting the ground's cover. */
#include "api/geo_api.h"

#include "api/budget.h"
#include "api/edits.h"
#include "sim/cover_edits.h"
#include "sim/wear.h"

#define USUAL_EXPORT_CELLS 1.6e7
#define MOST_EXPORT_CELLS 1e8
#define LONGEST_TREAD 1e4 /* m */

enum { WORK_PER_TILE = 1500, WORK_PER_TREAD = 200, STRIP_ROWS = 64, WIDEST_EXPORT = 1 << 16 };

typedef struct {
    Brush brush;
    const char *layer, *line;
    bool continues;
} PaintOptions;

static const Record PAINT_RECORD = {
    "byway.Brush", "",
    (const Field[]){
        {"layer", AS_TEXT, offsetof(PaintOptions, layer), "`none` takes paint off.",
         .type = "\"grass\"|\"scrub\"|\"earth\"|\"water\"|\"none\""},
        {"line?", AS_TEXT, offsetof(PaintOptions, line), "`wide` by default. The others are one cell wide.",
         .type = "\"wide\"|\"wu\"|\"bresenham\""},
        {"width?", AS_NUMBER, offsetof(PaintOptions, brush.width), "4 by default.", 0.1, 500, NULL},
        {"softness?", AS_NUMBER, offsetof(PaintOptions, brush.softness), "The share of that over which its edge fades.",
         0, 1, NULL},
        {"strength?", AS_NUMBER, offsetof(PaintOptions, brush.strength), "1 by default.", 0, 1, NULL},
        {"continues?", AS_BOOLEAN, offsetof(PaintOptions, continues),
         .about =
             "It is more of the last stroke, of that layer: undone with that, and no stronger where they overlap."},
        {0}}};

typedef struct {
    double verge, regrowth;
} GroundSettings;

static const Record GROUND_SETTINGS_RECORD = {
    "byway.GroundSettings", "",
    (const Field[]){{"verge?", AS_NUMBER, offsetof(GroundSettings, verge), "Its width beside a street; 3 at first.", 0,
                     WIDEST_VERGE, NULL},
                    {"regrowth?", AS_NUMBER, offsetof(GroundSettings, regrowth),
                     "The time in which bare earth grows over; an hour at first.", 1, INFINITY, NULL},
                    {0}}};

static const Record GROUND_HISTORY_RECORD = {
    "byway.GroundEdit", "",
    (const Field[]){
        {"name", AS_TEXT, .about = ""},
        {"number", AS_INTEGER, .about = "Above those of the edits of the ground that it was made on top of."},
        {"map_edits", AS_INTEGER, .about = "What `byway.map.history().done` was when it was made."},
        {0}}};

static const Record GROUND_EXPORT_RECORD = {
    "byway.GroundExport", "",
    (const Field[]){{"area?", AS_TABLE, 0, "`{west, south, east, north}`; by default all that is not plain grass.",
                     .type = "number[]"},
                    {"cell?", AS_NUMBER, 0,
                     "Rounded up to 0.5, 1, 2, 4 and so on. By default, the finest that makes under 16 million.",
                     COVER_CELL, 1e4, NULL},
                    {0}}};

static Cover *cover_of(lua_State *lua) {
    return &scripts_of(lua)->world->cover;
}

int map_edits_done(lua_State *lua) {
    return map_of(lua)->history->done;
}

static Vec2 place_arguments(lua_State *lua, int first) {
    Vec2 point = point_arguments(lua, first);
    Error error;
    if (!map_check_position(point, &error))
        raise_error(lua, "%s", error.message);
    return point;
}

static int weights_at(lua_State *lua) {
    Vec2 point = place_arguments(lua, 1);
    const Map *map = settled_map(lua);
    budget_charge(lua, WORK_PER_TILE / 10 + ecs_count(map->roads));
    Splat splat;
    cover_compose(cover_of(lua), map,
                  (CoverRegion){0, (int)floor(point.x / COVER_CELL), (int)floor(point.y / COVER_CELL), 1, 1}, &splat);
    lua_createtable(lua, 0, SPLAT_LAYERS);
    for (int layer = 0; layer < SPLAT_LAYERS; layer++)
        set_number(lua, COVER_LAYER_NAMES[layer], (double)splat_weight(splat, layer) / SPLAT_WHOLE);
    lua_pushstring(lua, COVER_LAYER_NAMES[splat_heaviest(splat)]);
    return 2;
}

static int paint(lua_State *lua) {
    static const char *const lines[] = {
        [BRUSH_WIDE] = "wide", [BRUSH_WU] = "wu", [BRUSH_BRESENHAM] = "bresenham", NULL};
    static const char *const layers[] = {"grass", "scrub", "earth", "water", "none", NULL};
    luaL_checktype(lua, 1, LUA_TTABLE);
    PaintOptions options = {.brush = {.width = 4, .strength = 1}, .line = "wide"};
    record_read(lua, 2, &PAINT_RECORD, &options);
    BrushStroke stroke = {options.brush, .continues = options.continues, .map_edits = map_edits_done(lua)};
    stroke.brush.layer = choice_read(lua, "'layer'", options.layer, layers);
    stroke.brush.erases = stroke.brush.layer == SPLAT_LAYERS;
    stroke.brush.line = choice_read(lua, "'line'", options.line, lines);
    stroke.points = points_read(lua, 1, &stroke.count);
    luaL_argcheck(lua, stroke.count > 0, 1, "a stroke needs a point or more");
    Error error;
    for (int i = 0; i < stroke.count; i++)
        if (!map_check_position(stroke.points[i], &error))
            raise_error(lua, "%s", error.message);
    int tiles = cover_paint(cover_of(lua), &stroke, &error);
    geo_charge(lua,
               (double)WORK_PER_TILE * (tiles < 0 ? MOST_COVER_TILES / 10 : tiles) + cover_of(lua)->paint.all.count);
    return tiles < 0 ? raise_error(lua, "%s", error.message) : 0;
}

static const char *edit_name(const CoverEdit *edit) {
    return edit->is_import ? "Import the ground" : "Paint the ground";
}

static int give_taken(lua_State *lua, const CoverEdit *edit) {
    geo_charge(lua, edit ? (double)WORK_PER_TILE * edit->paint.all.count + cover_of(lua)->paint.all.count : 0);
    return give_text(lua, edit ? edit_name(edit) : NULL);
}

static int undo(lua_State *lua) {
    return give_taken(lua, cover_undo(cover_of(lua)));
}

static int redo(lua_State *lua) {
    return give_taken(lua, cover_redo(cover_of(lua)));
}

static int push_edit(lua_State *lua, int index) {
    const Cover *cover = cover_of(lua);
    if (index < 0 || index >= cover->edits.count)
        return give_nil(lua);
    lua_createtable(lua, 0, 3);
    set_text(lua, "name", edit_name(&cover->edits.items[index]));
    set_integer(lua, "number", cover->forgotten + index + 1);
    set_integer(lua, "map_edits", cover->edits.items[index].map_edits);
    return 1;
}

static int history(lua_State *lua) {
    push_edit(lua, cover_of(lua)->done - 1);
    push_edit(lua, cover_of(lua)->done);
    return 2;
}

static int tread(lua_State *lua) {
    Vec2 from = place_arguments(lua, 1);
    Vec2 to = place_arguments(lua, 3);
    double share = optional_finite(lua, 5, FOOTFALL_WEAR);
    luaL_argcheck(lua, share >= 0 && share <= 1, 5, "the wear must be from 0 to 1");
    if (vec2_distance(from, to) > LONGEST_TREAD)
        raise_error(lua, "a tread can be no longer than %g km", LONGEST_TREAD / 1000);
    budget_charge(lua, (int64_t)WORK_PER_TREAD * wear_tread(cover_of(lua), from, to, share));
    return 0;
}

static int wear(lua_State *lua) {
    return give_number(lua, wear_at(cover_of(lua), place_arguments(lua, 1)));
}

static int settings(lua_State *lua) {
    lua_createtable(lua, 0, 2);
    set_number(lua, "verge", cover_of(lua)->verge);
    set_number(lua, "regrowth", cover_of(lua)->regrowth);
    return 1;
}

static int configure(lua_State *lua) {
    Cover *cover = cover_of(lua);
    GroundSettings given = {cover->verge, cover->regrowth};
    record_read(lua, 1, &GROUND_SETTINGS_RECORD, &given);
    if (given.verge != cover->verge)
        cover_note_change(cover, box_around((Vec2){0, 0}, INFINITY));
    cover->verge = given.verge;
    cover->regrowth = given.regrowth;
    return 0;
}

/* The heaviest layer in each cell of a region, which is composed a strip at a time. */
typedef struct {
    const World *world;
    CoverRegion region;
    Splat *strip;
} CoverRaster;

static bool read_cover_row(Raster *raster, double *cells, Error *error) {
    (void)error;
    const CoverRaster *source = raster->source;
    CoverRegion strip = source->region;
    strip.row += strip.height - raster->rows_read - STRIP_ROWS;
    strip.height = STRIP_ROWS;
    if (raster->rows_read % STRIP_ROWS == 0)
        cover_compose(&source->world->cover, source->world->map, strip, source->strip);
    const Splat *row = source->strip + (STRIP_ROWS - 1 - raster->rows_read % STRIP_ROWS) * strip.width;
    for (int column = 0; column < strip.width; column++)
        cells[column] = column > 0 && row[column] == row[column - 1] ? cells[column - 1] : splat_heaviest(row[column]);
    return true;
}

static CoverRegion region_over(Box area, int level) {
    double size = cover_cell_size(level);
    int column = (int)floor(area.low.x / size);
    int row = (int)floor(area.low.y / size);
    return (CoverRegion){level, column, row, (int)ceil(area.high.x / size) - column,
                         (int)ceil(area.high.y / size) - row};
}

static bool fits(CoverRegion region, double most) {
    return region.width <= WIDEST_EXPORT && region.height <= WIDEST_EXPORT &&
           (double)region.width * region.height <= most;
}

static int export(lua_State *lua) {
    double cell = 0;
    record_read(lua, 2, &GROUND_EXPORT_RECORD, &cell);
    Box area = geo_area_read(lua, 2);
    const Map *map = settled_map(lua);
    area = box_is_empty(area) ? cover_bounds(cover_of(lua), map) : area;
    if (box_is_empty(area))
        raise_error(lua, "there is nothing but grass to export");
    CoverRaster source = {scripts_of(lua)->world, region_over(area, 0), NULL};
    while (cell > 0 ? cover_cell_size(source.region.level) < cell : !fits(source.region, USUAL_EXPORT_CELLS))
        source.region = region_over(area, source.region.level + 1);
    if (!fits(source.region, MOST_EXPORT_CELLS))
        raise_error(lua, "%d by %d cells are too many; give a larger 'cell' or a smaller 'area'", source.region.width,
                    source.region.height);
    source.strip = lua_newuserdatauv(lua, (size_t)source.region.width * STRIP_ROWS * sizeof(Splat), 0);
    Box bounds = cover_region_bounds(source.region);
    Raster raster = {.width = source.region.width,
                     .height = source.region.height,
                     .is_placed = true,
                     .affine =
                         affine_upright((Vec2){bounds.low.x, bounds.high.y}, cover_cell_size(source.region.level)),
                     .nodata = NAN,
                     .source = &source,
                     .read_row = read_cover_row};
    int results =
        geo_give_export(lua, 1, &raster, (VectorizeDef){.names = COVER_LAYER_NAMES, .name_count = SPLAT_LAYERS});
    lua_pushnumber(lua, cover_cell_size(source.region.level));
    return results + 1;
}

const Module GROUND_MODULE = {
    .name = "ground",
    .about = "What [covers the ground](ground.md), in cells of half a metre: grass, scrub, earth and water. Traffic "
             "takes no notice of it.",
    .entries =
        (const Entry[]){
            {"at", weights_at, "x: number; y: number",
             "{grass: number, scrub: number, earth: number, water: number}; string",
             "The weight of each layer, which sum to 1, and the name of the heaviest."},
            {"paint", paint, "points: number[][]; brush: byway.Brush", "",
             "Paints a stroke through each `{x, y}`, or a dab at one."},
            {"import", ground_import, "path: string; options: byway.LandImport", "number; number; number; number",
             "Lays a land-cover raster beneath the paint, in place of any other. Gives its west, south, east and "
             "north."},
            {"survey", ground_survey_raster, "path: string; band?: integer", "byway.RasterFacts",
             "What a raster holds."},
            {"undo", undo, "", "string?", "Takes back the last stroke or import, and gives its name."},
            {"redo", redo, "", "string?", ""},
            {"history", history, "", "byway.GroundEdit?; byway.GroundEdit?", "What would be undone, and what redone."},
            {"tread", tread, "x1: number; y1: number; x2: number; y2: number; wear?: number", "",
             "Wears a strip half a metre wide by that share; by default 0.04, as one walker does."},
            {"wear", wear, "x: number; y: number", "number", "From 0 to 1, which is bare."},
            {"settings", settings, "", "byway.GroundSettings", ""},
            {"configure", configure, "settings: byway.GroundSettings", "", "Changes those that it names."},
            {"export", export, "name: string; options?: byway.GroundExport", "string; integer; number",
             "Writes polygons of the heaviest layer as GeoJSON, and gives the path, their count and the size of a "
             "cell."},
            {0}},
    .records = (const Record *const[]){&PAINT_RECORD, &LAND_IMPORT_RECORD, &LAND_CLASS_RECORD, &RASTER_FACTS_RECORD,
                                       &GROUND_HISTORY_RECORD, &GROUND_SETTINGS_RECORD, &GROUND_EXPORT_RECORD, NULL},
};
