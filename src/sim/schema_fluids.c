/* The fluids. A plane is its columns, its rows, and a text of bytes or of little-endian floats, row by row. */
#include "sim/schemas.h"

#include <endian.h>

enum { PLANE_PARTS = 3 };

static size_t saved_size(int columns, int rows, size_t value_size) {
    return (size_t)(columns + 1) * (size_t)(rows + 1) * value_size;
}

static void write_plane(Writer *writer, const Schema *schema, const void *value) {
    const Plane *plane = value;
    if (!plane->block) {
        put_nil(writer);
        return;
    }
    size_t size = saved_size(plane->columns, plane->rows, schema->item->size);
    char *bytes = NEW_MANY(char, size);
    char *at = bytes;
    for (int y = 0; y <= plane->rows; y++)
        for (int x = 0; x <= plane->columns; x++, at += schema->item->size) {
            uint32_t bits = plane->bytes ? *mask_at(plane, x, y) : 0;
            if (plane->values)
                memcpy(&bits, plane_at(plane, x, y), sizeof bits);
            memcpy(at, &(uint32_t){htole32(bits)}, schema->item->size);
        }
    put_list(writer, PLANE_PARTS);
    put_integer(writer, plane->columns);
    put_integer(writer, plane->rows);
    put_slice(writer, (Slice){bytes, size});
    free(bytes);
}

static void fill_plane(Reader *reader, Plane *plane, const char *at, size_t value_size) {
    for (int y = 0; y <= plane->rows; y++)
        for (int x = 0; x <= plane->columns; x++, at += value_size) {
            uint32_t bits = 0;
            memcpy(&bits, at, value_size);
            bits = le32toh(bits);
            if (plane->bytes)
                *mask_at(plane, x, y) = bits != 0;
            else
                memcpy(plane_at(plane, x, y), &bits, sizeof bits);
            if (plane->values && !isfinite(*plane_at(plane, x, y)))
                reader_fail(reader, "a cell holds no number");
        }
}

static bool is_a_side(int64_t cells) {
    return cells >= FLUID_SHORTEST_SIDE && cells <= FLUID_LONGEST_SIDE;
}

static void read_plane(Reader *reader, const Schema *schema, void *value) {
    if (take_nil(reader))
        return;
    bool is_whole = take_list(reader) == PLANE_PARTS;
    int64_t columns = take_integer(reader);
    int64_t rows = take_integer(reader);
    Slice text = take_slice(reader);
    if (!is_whole || !is_a_side(columns) || !is_a_side(rows) ||
        text.length != saved_size((int)columns, (int)rows, schema->item->size)) {
        reader_fail(reader, "a grid is not of its size");
    } else if (reader_afford(reader, 1, text.length)) {
        *(Plane *)value = (schema->item == &FLOAT_SCHEMA ? plane_create : plane_create_mask)((int)columns, (int)rows);
        fill_plane(reader, value, text.bytes, schema->item->size);
    }
}

static const Schema PLANE = {
    .kind = SCHEMA_CUSTOM, .size = sizeof(Plane), .item = &FLOAT_SCHEMA, .write = write_plane, .read = read_plane};
static const Schema MASK = {
    .kind = SCHEMA_CUSTOM, .size = sizeof(Plane), .item = &UINT8_SCHEMA, .write = write_plane, .read = read_plane};

static const char *const EDGES[] = {"wall", "slippery", "open", "periodic"};
static const char *const SOLVERS[] = {"multigrid", "jacobi"};
static const char *const BACKENDS[] = {"cpu", "gl", "auto"};
static const Schema EDGE_CHOICE = CHOICE(EDGES), SOLVER_CHOICE = CHOICE(SOLVERS), BACKEND_CHOICE = CHOICE(BACKENDS);

static bool check_params(Checker *checker, const void *value) {
    return fluid_check_params(value, &checker->error);
}

static const SchemaField FLUID_PARAMS_FIELDS[] = {
    FIELD(FluidParams, interval, AT_MOST(LONGEST_FLUID_STEP)),
    FIELD(FluidParams, viscosity, AT_MOST(1e4)),
    FIELD(FluidParams, diffusion, AT_MOST(1e4)),
    FIELD(FluidParams, vorticity, AT_MOST(100)),
    FIELD(FluidParams, buoyancy, WITHIN(1e4)),
    FIELD(FluidParams, drag, AT_MOST(100)),
    FIELD(FluidParams, fade, AT_MOST(100)),
    FIELD_AS(FluidParams, wind, &VEC2_SCHEMA),
    FIELD(FluidParams, lid, WITHIN(FLUID_FASTEST)),
    FIELD(FluidParams, tolerance, BETWEEN(1e-7, 1)),
    FIELD(FluidParams, passes, BETWEEN(2, 500)),
    FIELD_AS(FluidParams, solver, &SOLVER_CHOICE),
    FIELD_AS(FluidParams, backend, &BACKEND_CHOICE),
    FIELD_AS(FluidParams, edges, &EDGE_CHOICE),
    FIELD(FluidParams, sharp),
    FIELD(FluidParams, conserve),
    FIELD(FluidParams, visible, .traits = UNHASHED),
};
DEFINE_SCHEMA(FLUID_PARAMS, FluidParams, .check = check_params);

static const SchemaField EMITTER_FIELDS[] = {
    FIELD_AS(FluidSplat, centre, &VEC2_SCHEMA),
    FIELD(FluidSplat, radius, AT_MOST(FAR)),
    FIELD(FluidSplat, dyes, AT_MOST(FLUID_DENSEST)),
    FIELD_AS(FluidSplat, velocity, &VEC2_SCHEMA),
    FIELD(FluidSplat, stirs),
};
DEFINE_SCHEMA(EMITTER, FluidSplat);

static const SchemaField DYE_ACCOUNT_FIELDS[] = {
    FIELD(DyeAccount, added),
    FIELD(DyeAccount, blown_out),
    FIELD(DyeAccount, faded),
};
DEFINE_SCHEMA(DYE_ACCOUNT, DyeAccount);

static bool fits(const Plane *plane, const Fluid *fluid) {
    return plane->columns == fluid->columns && plane->rows == fluid->rows;
}

static bool check_fluid(Checker *checker, const void *value) {
    const Fluid *fluid = value;
    bool all_fit = fits(&fluid->velocity[AXIS_X], fluid) && fits(&fluid->velocity[AXIS_Y], fluid) &&
                   fits(&fluid->pressure, fluid) && fits(&fluid->solid, fluid) && fluid->solid.block;
    for (int dye = 0; dye < fluid->dye_count; dye++)
        all_fit = all_fit && fits(&fluid->dyes[dye], fluid);
    return checker_expect(checker, fluid->name && fluid->cell > 0 && fluid->params.passes > 0, "it is not whole") &&
           checker_expect(checker, all_fit, "its grids differ in size") &&
           checker_expect(checker, fluid->emitters.count <= FLUID_MOST_EMITTERS, "it has too many emitters");
}

static const SchemaField FLUID_FIELDS[] = {
    FIELD(Fluid, name),
    FIELD_AS(Fluid, corner, &VEC2_SCHEMA),
    FIELD(Fluid, cell, BETWEEN(FLUID_SMALLEST_CELL, FLUID_LARGEST_CELL)),
    FIELD(Fluid, columns, BETWEEN(FLUID_SHORTEST_SIDE, FLUID_LONGEST_SIDE)),
    FIELD(Fluid, rows, BETWEEN(FLUID_SHORTEST_SIDE, FLUID_LONGEST_SIDE)),
    FIELD(Fluid, dye_count, AT_MOST(FLUID_MOST_DYES)),
    FIELD_AS(Fluid, params, &FLUID_PARAMS_SCHEMA),
    FIELD(Fluid, time, WITHIN(LONGEST_TIME)),
    FIELD(Fluid, last_step, AT_MOST(LONGEST_FLUID_STEP)),
    FIELD_AS(Fluid, velocity, &PLANE),
    FIELD_AS(Fluid, pressure, &PLANE),
    FIELD_AS(Fluid, dyes, &PLANE),
    FIELD_AS(Fluid, solid, &MASK),
    LIST(Fluid, emitters, &EMITTER_SCHEMA),
    FIELD_AS(Fluid, accounts, &DYE_ACCOUNT_SCHEMA),
    UNSAVED(Fluid, workspace),
    UNSAVED(Fluid, work),
    UNSAVED(Fluid, reshaped),
    UNSAVED(Fluid, driven),
    UNSAVED(Fluid, cycles),
};
DEFINE_SCHEMA(FLUID, Fluid, .check = check_fluid);

/* GL rounds as its driver pleases, and steps with the frames. */
static void write_fluid(Writer *writer, const Schema *schema, const void *value) {
    const Fluid *fluid = any_pointer(value);
    if (writer->for_hash && fluid->params.backend == BACKEND_GL)
        put_nil(writer);
    else
        schema_write(writer, schema->item, value);
}

static void read_fluid(Reader *reader, const Schema *schema, void *value) {
    schema_read(reader, schema->item, value);
}

static bool check_within_fluid(Checker *checker, const Schema *schema, const void *value) {
    return checker_expect(checker, any_pointer(value), "one is missing") && schema_check(checker, schema->item, value);
}

static const Schema OWNED_FLUID = {.kind = SCHEMA_CUSTOM,
                                   .size = sizeof(Fluid *),
                                   .item = POINTER_TO(&FLUID_SCHEMA),
                                   .write = write_fluid,
                                   .read = read_fluid,
                                   .check_within = check_within_fluid};

static bool check_fluids(Checker *checker, const void *value) {
    const Fluids *fluids = value;
    return checker_expect(checker, fluids->count <= MOST_FLUIDS && fluids_count_cells(fluids) <= MOST_FLUID_CELLS,
                          "they are too many or too large");
}

const Schema FLUIDS_SCHEMA = {.kind = SCHEMA_LIST, .size = sizeof(Fluids), .item = &OWNED_FLUID, .check = check_fluids};
