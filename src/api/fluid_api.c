/* byway.fluid: making, stirring and reading a world's fluids. */
#include "api/fluid_api.h"

#include "api/budget.h"
#include "fluid/brush.h"

enum { LONGEST_NAME = 100, WORK_PER_NEW_CELL = 4, WORK_PER_READING = 4, PASS_CELLS_PER_WORK = 16 };

#define MOST_EMITTER_CELLS 32.0 /* in its radius; it costs the core its area in every step */

static Fluids *fluids_of(lua_State *lua) {
    return &scripts_of(lua)->world->fluids;
}

Fluid *fluid_argument(lua_State *lua, int index) {
    const char *name = luaL_checkstring(lua, index);
    int found = fluids_find(fluids_of(lua), name);
    if (found >= 0)
        return fluids_of(lua)->items[found];
    lua_newtable(lua);
    array_each(fluid, fluids_of(lua))
        set_boolean(lua, (*fluid)->name, true);
    raise_unknown(lua, "fluid", name, -1);
}

FluidField fluid_field_read(lua_State *lua, int index, const Fluid *fluid) {
    static const char *const names[] = {"u", "v", "speed", "pressure", "curl", "divergence", "solid", NULL};
    if (lua_type(lua, index) == LUA_TSTRING)
        return FIELD_U + choice_read(lua, "the field", lua_tostring(lua, index), names);
    lua_Integer dye = lua_tointeger(lua, index);
    if (dye < 1 || dye > fluid->dye_count)
        raise_error(lua, "the field must be a name, or the number of a dye: '%s' has %d", fluid->name,
                    fluid->dye_count);
    return (FluidField)(dye - 1);
}

static long count_cells(const Fluid *fluid) {
    return (long)fluid->columns * fluid->rows;
}

static const Record FLUID_GRID_RECORD = {
    "byway.FluidGrid", "",
    (const Field[]){
        {"x?", AS_NUMBER, offsetof(FluidDef, corner.x), "Of its west edge.", -MAP_EXTENT, MAP_EXTENT, NULL},
        {"y?", AS_NUMBER, offsetof(FluidDef, corner.y), "Of its south edge.", -MAP_EXTENT, MAP_EXTENT, NULL},
        {"cell", AS_NUMBER, offsetof(FluidDef, cell), "The side of each.", FLUID_SMALLEST_CELL, FLUID_LARGEST_CELL,
         NULL},
        {"columns", AS_INTEGER, offsetof(FluidDef, columns), "", FLUID_SHORTEST_SIDE, FLUID_LONGEST_SIDE, NULL},
        {"rows", AS_INTEGER, offsetof(FluidDef, rows), "", FLUID_SHORTEST_SIDE, FLUID_LONGEST_SIDE, NULL},
        {"dyes?", AS_INTEGER, offsetof(FluidDef, dye_count), "How many it carries; 1 by default.", 0, FLUID_MOST_DYES,
         NULL},
        {0}}};

static int remove_fluid(lua_State *lua) {
    int found = fluids_find(fluids_of(lua), luaL_checkstring(lua, 1));
    if (found >= 0) {
        fluid_free(fluids_of(lua)->items[found]);
        array_remove(fluids_of(lua), found);
    }
    return 0;
}

static int create(lua_State *lua) {
    Fluids *fluids = fluids_of(lua);
    FluidDef def = {.name = luaL_checkstring(lua, 1), .dye_count = 1};
    FluidParams params = fluid_usual_params();
    luaL_argcheck(lua, strlen(def.name) <= LONGEST_NAME, 1, "it is too long");
    record_read(lua, 2, &FLUID_GRID_RECORD, &def);
    fluid_params_read(lua, 3, &params);
    int old = fluids_find(fluids, def.name);
    long cells = (long)def.columns * def.rows;
    if (fluids->count - (old >= 0) == MOST_FLUIDS ||
        fluids_count_cells(fluids) - (old >= 0 ? count_cells(fluids->items[old]) : 0) + cells > MOST_FLUID_CELLS)
        raise_error(lua, "a world may have %d fluids, with %d cells in all", MOST_FLUIDS, MOST_FLUID_CELLS);
    budget_charge(lua, cells * WORK_PER_NEW_CELL);
    remove_fluid(lua);
    Fluid *fluid = fluid_create(&def, &params);
    fluid->time = world_time(scripts_of(lua)->world);
    array_push(fluids, fluid);
    return 0;
}

static int tune(lua_State *lua) {
    FluidParams params = fluid_argument(lua, 1)->params;
    fluid_params_read(lua, 2, &params);
    fluid_tune(fluid_argument(lua, 1), &params);
    return 0;
}

static int get_params(lua_State *lua) {
    FluidParams params = fluid_argument(lua, 1)->params;
    fluid_params_push(lua, &params);
    return 1;
}

static void push_grid(lua_State *lua, const Fluid *fluid) {
    lua_newtable(lua);
    set_number(lua, "x", fluid->corner.x);
    set_number(lua, "y", fluid->corner.y);
    set_number(lua, "cell", fluid->cell);
    set_integer(lua, "columns", fluid->columns);
    set_integer(lua, "rows", fluid->rows);
    set_integer(lua, "dyes", fluid->dye_count);
}

static int get_grid(lua_State *lua) {
    if (fluids_find(fluids_of(lua), luaL_checkstring(lua, 1)) < 0)
        return give_nil(lua);
    push_grid(lua, fluid_argument(lua, 1));
    return 1;
}

static int clear(lua_State *lua) {
    Fluid *fluid = fluid_argument(lua, 1);
    budget_charge(lua, count_cells(fluid));
    fluid_clear(fluid);
    return 0;
}

static int step(lua_State *lua) {
    Fluid *fluid = fluid_argument(lua, 1);
    double seconds = finite_argument(lua, 2);
    luaL_argcheck(lua, seconds >= 1e-4 && seconds <= LONGEST_FLUID_STEP, 2, "must be from 0.0001 to 10");
    fluid_step(fluid, seconds, NULL);
    fluid->time = world_time(scripts_of(lua)->world);
    budget_charge(lua, fluid->work / PASS_CELLS_PER_WORK);
    return give_integer(lua, fluid->cycles);
}

static int splat(lua_State *lua) {
    FluidSplat given = fluid_splat_read(lua, 2, fluid_argument(lua, 1));
    budget_charge(lua, fluid_splat(fluid_argument(lua, 1), &given, 1, 1));
    return 0;
}

static int release(lua_State *lua) {
    Fluid *fluid = fluid_argument(lua, 1);
    FluidSplat given = {.centre = point_arguments(lua, 2)};
    if (lua_gettop(lua) - 3 > fluid->dye_count)
        raise_error(lua, "there are too many amounts: the fluid '%s' carries %d", fluid->name, fluid->dye_count);
    for (int dye = 0; dye < fluid->dye_count; dye++)
        given.dyes[dye] = fluid_amount_read(lua, 4 + dye);
    budget_charge(lua, fluid_splat(fluid, &given, 1, 0));
    return 0;
}

static int set_emitters(lua_State *lua) {
    FluidSplat given[FLUID_MOST_EMITTERS];
    Fluid *fluid = fluid_argument(lua, 1);
    luaL_checktype(lua, 2, LUA_TTABLE);
    if (lua_rawlen(lua, 2) > FLUID_MOST_EMITTERS)
        raise_error(lua, "a fluid may have %d emitters", FLUID_MOST_EMITTERS);
    int count = (int)lua_rawlen(lua, 2);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(lua, 2, i + 1);
        given[i] = fluid_splat_read(lua, -1, fluid);
        if (given[i].radius > MOST_EMITTER_CELLS * fluid->cell)
            raise_error(lua, "an emitter's radius may be at most %g cells", MOST_EMITTER_CELLS);
        lua_pop(lua, 1);
    }
    array_resize(&fluid->emitters, count);
    memcpy(fluid->emitters.items, given, (size_t)count * sizeof *given);
    return 0;
}

static int get_emitters(lua_State *lua) {
    const Fluid *fluid = fluid_argument(lua, 1);
    lua_newtable(lua);
    array_each(emitter, &fluid->emitters) {
        fluid_splat_push(lua, emitter, fluid);
        append_to_list(lua);
    }
    return 1;
}

static int paint_wall(lua_State *lua) {
    Fluid *fluid = fluid_argument(lua, 1);
    Vec2 from = point_read(lua, 2, "'from'");
    Vec2 to = point_read(lua, 3, "'to'");
    double radius = finite_argument(lua, 4);
    luaL_argcheck(lua, radius >= 0, 4, "must not be negative");
    budget_charge(lua, fluid_paint_line(fluid, from, to, radius, lua_isnoneornil(lua, 5) || lua_toboolean(lua, 5)));
    return 0;
}

static int follow_map(lua_State *lua) {
    const Map *map = settled_map(lua);
    budget_charge(lua, fluid_follow_map(fluid_argument(lua, 1), map) / WORK_PER_READING);
    return 0;
}

static int sample(lua_State *lua) {
    const Fluid *fluid = fluid_argument(lua, 1);
    return give_number(lua, fluid_sample(fluid, fluid_field_read(lua, 2, fluid), point_arguments(lua, 3)));
}

static int read_field(lua_State *lua) {
    const Fluid *fluid = fluid_argument(lua, 1);
    FluidField field = fluid_field_read(lua, 2, fluid);
    budget_charge(lua, count_cells(fluid) * WORK_PER_READING);
    lua_createtable(lua, (int)count_cells(fluid), 0);
    lua_Integer count = 0;
    for (int y = fluid->rows - 1; y >= 0; y--)
        for (int x = 0; x < fluid->columns; x++) {
            lua_pushnumber(lua, fluid_value(fluid, field, x, y));
            lua_rawseti(lua, -2, ++count);
        }
    push_grid(lua, fluid);
    return 2;
}

static const Record DYE_ACCOUNT_RECORD = {
    "byway.DyeAccount", "While a fluid conserves, what was added equals the other three.",
    (const Field[]){{"added", AS_NUMBER, 0, .about = "By splats and emitters."},
                    {"present", AS_NUMBER, 0, .about = "In its cells."},
                    {"blown_out", AS_NUMBER, 0, .about = "Across its edges, or released beyond them."},
                    {"faded", AS_NUMBER, 0, .about = "By `fade`, or under a new wall."},
                    {0}}};

static int get_account(lua_State *lua) {
    const Fluid *fluid = fluid_argument(lua, 1);
    luaL_checkinteger(lua, 2);
    FluidField dye = fluid_field_read(lua, 2, fluid);
    budget_charge(lua, count_cells(fluid) / WORK_PER_READING);
    lua_newtable(lua);
    set_number(lua, "added", fluid->accounts[dye].added);
    set_number(lua, "present", fluid_amount(fluid, dye));
    set_number(lua, "blown_out", fluid->accounts[dye].blown_out);
    set_number(lua, "faded", fluid->accounts[dye].faded);
    return 1;
}

const Module FLUID_MODULE = {
    .name = "fluid",
    .about =
        "Flat fluids that carry dyes. Each has a name, and is saved. A dye's value is its amount in a square metre.",
    .entries =
        (const Entry[]){
            {"create", create, "name: string; grid: byway.FluidGrid; params?: byway.FluidParams", "",
             "Makes one, in place of any of that name. It starts clean, and moving with the wind."},
            {"remove", remove_fluid, "name: string", "", "Drops it, if it is there."},
            {"grid", get_grid, "name: string", "byway.FluidGrid?", "Its cells, or nil if there is no such fluid."},
            {"tune", tune, "name: string; params: byway.FluidParams", "", "Changes those parameters."},
            {"params", get_params, "name: string", "byway.FluidParams", "All of them, with each edge by its side."},
            {"clear", clear, "name: string", "", "Takes away its dyes, eddies and accounts."},
            {"step", step, "name: string; seconds: number", "integer",
             "Takes one step now, on the CPU, and gives the cycles that multigrid needed."},
            {"splat", splat, "name: string; splat: byway.Splat", "", "Adds dye or motion, once."},
            {"release", release, "name: string; x: number; y: number; ...: number", "",
             "Adds an amount of each dye at a point, or at the nearest that is not solid."},
            {"emitters", get_emitters, "name: string", "byway.Splat[]", "The splats that it adds in every step."},
            {"set_emitters", set_emitters, "name: string; emitters: byway.Splat[]", "", "Replaces them."},
            {"wall", paint_wall, "name: string; from: number[]; to: number[]; radius: number; solid?: boolean", "",
             "Makes solid the cells along a line with round ends, or with false opens them."},
            {"follow_map", follow_map, "name: string", "",
             "Makes solid just the cells that buildings stand on and no street passes through."},
            {"sample", sample, "name: string; field: " FLUID_FIELD_TYPE "; x: number; y: number", "number",
             "A dye, by its number, or another field, at a point. `u` is the velocity eastwards and `v` northwards."},
            {"read", read_field, "name: string; field: " FLUID_FIELD_TYPE, "number[]; byway.FluidGrid",
             "Its value in every cell, row by row from the north-west corner."},
            {"account", get_account, "name: string; dye: integer", "byway.DyeAccount", "Where that dye has gone."},
            {0}},
    .records = (const Record *const[]){&FLUID_GRID_RECORD, &FLUID_PARAMS_RECORD, &FLUID_SPLAT_RECORD,
                                       &DYE_ACCOUNT_RECORD, &FLUID_STYLE_RECORD, NULL},
};
