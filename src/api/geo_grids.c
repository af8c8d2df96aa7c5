/* Vectorising a script's grid of numbers. */
#include "api/geo_api.h"

#include "api/budget.h"
#include "api/edits.h"

enum {
    MOST_GRID_CELLS = 1 << 23,
    MOST_BREAKS = 1000,
    MOST_LABELS = 8,
    LONGEST_LABEL = 100,
    WORK_PER_CELL = 4,
    WORK_PER_CORNER = 20
};

typedef struct {
    double west, south, cell;
    int columns, rows;
    const double *values;
} NumberGrid;

typedef struct {
    int connected;
    bool skip_lowest;
} BandOptions;

const Record GRID_RECORD = {
    "byway.Grid",
    "Square cells on the map. Their values go row by row from the north-west corner, and `false` is no data.",
    (const Field[]){{"x?", AS_NUMBER, offsetof(NumberGrid, west), "Of its west edge.", -MAP_EXTENT, MAP_EXTENT, NULL},
                    {"y?", AS_NUMBER, offsetof(NumberGrid, south), "Of its south edge.", -MAP_EXTENT, MAP_EXTENT, NULL},
                    {"cell", AS_NUMBER, offsetof(NumberGrid, cell), "The side of one.", 0.01, 1e4, NULL},
                    {"columns", AS_INTEGER, offsetof(NumberGrid, columns), "", 1, 1e4, NULL},
                    {"rows", AS_INTEGER, offsetof(NumberGrid, rows), "", 1, 1e4, NULL},
                    {"dyes?", AS_ANYTHING, 0, "Ignored, so that a fluid's grid will do.", .type = "integer"},
                    {0}}};

const Record BANDS_RECORD = {
    "byway.Bands", "",
    (const Field[]){
        {"breaks?", AS_TABLE, 0, "Rising. A value becomes the count of those that it is at or above.",
         .type = "number[]"},
        {"skip_lowest?", AS_BOOLEAN, offsetof(BandOptions, skip_lowest), .about = "Leaves out what is below them all."},
        {"properties?", AS_TABLE, 0, "That every feature has besides.", .type = "table<string, string>"},
        {"connected?", AS_INTEGER, offsetof(BandOptions, connected),
         "With 8, cells that meet at a corner are one feature.", 4, 8, NULL},
        {0}}};

const Record POLYGON_RECORD = {
    "byway.Polygon", "",
    (const Field[]){{"value", AS_NUMBER, .about = "Of its cells, or the number of their band from 0."},
                    {"outline", AS_TABLE, 0, "Its corners, anticlockwise.", .type = "number[][]"},
                    {"holes", AS_TABLE, 0, "Clockwise.", .type = "number[][][]"},
                    {0}}};

static bool read_row(Raster *raster, double *cells, Error *error) {
    (void)error;
    const NumberGrid *grid = raster->source;
    memcpy(cells, grid->values + raster->rows_read * grid->columns, (size_t)grid->columns * sizeof *cells);
    return true;
}

/* From its values at `index`, and the grid after them. Leaves a copy on the stack. Those below `least` are taken for no
 * data. */
static Raster grid_read(lua_State *lua, int index, NumberGrid *grid, double least) {
    luaL_checktype(lua, index, LUA_TTABLE);
    *grid = (NumberGrid){0};
    record_read(lua, index + 1, &GRID_RECORD, grid);
    int count = grid->columns * grid->rows;
    if (count > MOST_GRID_CELLS)
        raise_error(lua, "a grid can have no more than %d cells", MOST_GRID_CELLS);
    budget_charge(lua, (int64_t)count * WORK_PER_CELL);
    lua_pushvalue(lua, index);
    if ((int)lua_rawlen(lua, -1) != count)
        raise_error(lua, "a grid of %d by %d needs %d values, not %d", grid->columns, grid->rows, count,
                    (int)lua_rawlen(lua, -1));
    double *values = lua_newuserdatauv(lua, (size_t)count * sizeof *values, 0);
    for (int i = 0; i < count; i++) {
        bool is_number = lua_rawgeti(lua, -2, i + 1) == LUA_TNUMBER;
        if (!is_number && lua_toboolean(lua, -1))
            raise_error(lua, "value %d of the grid is a %s", i + 1, luaL_typename(lua, -1));
        values[i] = is_number && lua_tonumber(lua, -1) >= least ? lua_tonumber(lua, -1) : NAN;
        lua_pop(lua, 1);
    }
    grid->values = values;
    return (Raster){.width = grid->columns,
                    .height = grid->rows,
                    .is_placed = true,
                    .affine = affine_upright((Vec2){grid->west, grid->south + grid->rows * grid->cell}, grid->cell),
                    .nodata = NAN,
                    .source = grid,
                    .read_row = read_row};
}

/* From the list at `index`, if there is one. */
static VectorizeDef breaks_read(lua_State *lua, int index, double *breaks) {
    int count = lua_istable(lua, index) ? (int)lua_rawlen(lua, index) : 0;
    for (int i = 0; i < count; i++) {
        double limit = lua_rawgeti(lua, index, i + 1) == LUA_TNUMBER ? lua_tonumber(lua, -1) : NAN;
        if (i == MOST_BREAKS || !isfinite(limit) || (i > 0 && limit <= breaks[i - 1]))
            raise_error(lua, "breaks must be rising numbers, and no more than %d", MOST_BREAKS);
        breaks[i] = limit;
        lua_pop(lua, 1);
    }
    return (VectorizeDef){.breaks = breaks, .break_count = count};
}

static int compare_labels(const void *first, const void *second) {
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

/* From the table on top, which lends the texts. */
static void labels_read(lua_State *lua, const char **labels) {
    size_t count = 0;
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        if (count == MOST_LABELS || lua_type(lua, -2) != LUA_TSTRING || lua_type(lua, -1) != LUA_TSTRING ||
            lua_rawlen(lua, -2) + lua_rawlen(lua, -1) > LONGEST_LABEL)
            raise_error(lua, "'properties' must be no more than %d short texts, by name", MOST_LABELS);
        labels[2 * count] = lua_tostring(lua, -2);
        labels[2 * count++ + 1] = lua_tostring(lua, -1);
    }
    qsort(labels, count, 2 * sizeof *labels, compare_labels);
}

int geo_write_grid(lua_State *lua) {
    lua_settop(lua, 4);
    BandOptions options = {.connected = 4};
    record_read(lua, 4, &BANDS_RECORD, &options);
    if (options.connected != 4 && options.connected != 8)
        raise_error(lua, "'connected' must be 4 or 8");
    const char *labels[2 * MOST_LABELS + 1] = {0};
    if (lua_istable(lua, 4) && lua_getfield(lua, 4, "properties") == LUA_TTABLE)
        labels_read(lua, labels);
    if (lua_istable(lua, 4))
        lua_getfield(lua, 4, "breaks");
    double breaks[MOST_BREAKS];
    VectorizeDef def = breaks_read(lua, lua_gettop(lua), breaks);
    def.labels = labels;
    def.diagonal = options.connected == 8;
    NumberGrid grid;
    Raster raster = grid_read(lua, 2, &grid, options.skip_lowest && def.break_count > 0 ? breaks[0] : -INFINITY);
    return geo_give_export(lua, 1, &raster, def);
}

typedef struct {
    lua_State *lua;
    Raster raster;
    VectorizeDef def;
    Vectorizer *vectorizer;
} Listing;

static void push_ring(const Listing *listing, const Shape *shape, int ring) {
    lua_State *lua = listing->lua;
    lua_newtable(lua);
    for (int i = shape_ring_start(shape, ring); i < shape->ring_ends.items[ring]; i++) {
        GridPoint corner = shape->points.items[i];
        point_push(lua, affine_apply(&listing->raster.affine, (Vec2){corner.column, corner.row}));
        append_to_list(lua);
    }
}

static void list_shape(void *context, const Shape *shape) {
    const Listing *listing = context;
    lua_State *lua = listing->lua;
    budget_charge(lua, (int64_t)shape->points.count * WORK_PER_CORNER);
    lua_newtable(lua);
    lua_Integer whole;
    if (shape->value == floor(shape->value) && lua_numbertointeger(shape->value, &whole))
        set_integer(lua, "value", whole);
    else
        set_number(lua, "value", shape->value);
    push_ring(listing, shape, 0);
    lua_setfield(lua, -2, "outline");
    lua_newtable(lua);
    for (int ring = 1; ring < shape->ring_ends.count; ring++) {
        push_ring(listing, shape, ring);
        append_to_list(lua);
    }
    lua_setfield(lua, -2, "holes");
    append_to_list(lua);
}

static int list_shapes(lua_State *lua) {
    Listing *listing = lua_touserdata(lua, 1);
    double *cells = lua_newuserdatauv(lua, (size_t)listing->raster.width * sizeof *cells, 0);
    lua_newtable(lua);
    for (int row = 0; row < listing->raster.height; row++) {
        raster_read_row(&listing->raster, cells, NULL);
        vectorize_classify(&listing->raster, &listing->def, cells);
        vectorizer_add_row(listing->vectorizer, cells);
    }
    vectorizer_finish(listing->vectorizer);
    return 1;
}

int geo_polygons(lua_State *lua) {
    lua_settop(lua, 3);
    if (!lua_isnil(lua, 3))
        luaL_checktype(lua, 3, LUA_TTABLE);
    double breaks[MOST_BREAKS];
    NumberGrid grid;
    Listing listing = {.lua = lua, .def = breaks_read(lua, 3, breaks)};
    listing.raster = grid_read(lua, 1, &grid, -INFINITY);
    listing.vectorizer = vectorizer_create(&(VectorizerDef){grid.columns, false, list_shape, &listing});
    lua_pushcfunction(lua, list_shapes);
    lua_pushlightuserdata(lua, &listing);
    bool sound = lua_pcall(lua, 1, 1, 0) == LUA_OK;
    vectorizer_free(listing.vectorizer);
    return sound ? 1 : lua_error(lua);
}
