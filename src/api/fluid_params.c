/* A fluid's parameters and splats, from Lua and back. */
#include "api/fluid_api.h"

static const char *const EDGES[] = {"wall", "slippery", "open", "periodic", NULL};
static const char *const SOLVERS[] = {"multigrid", "jacobi", NULL};
static const char *const BACKENDS[] = {"cpu", "gl", "auto", NULL};
static const char *const SIDES[SIDE_COUNT] = {"west", "east", "south", "north"};

typedef struct {
    FluidParams params;
    const char *solver, *backend, *edges, *sides[SIDE_COUNT];
} GivenParams;

#define PARAM(name) offsetof(GivenParams, params.name)
#define EDGE_TYPE "\"wall\"|\"slippery\"|\"open\"|\"periodic\""
#define SIDE_FIELD(name, side)                                                                                         \
    { name, AS_TEXT, offsetof(GivenParams, sides[side]), "That edge alone.", .type = EDGE_TYPE }

const Record FLUID_PARAMS_RECORD = {
    "byway.FluidParams", "Each is 0 or false at first, unless it says otherwise.",
    (const Field[]){
        {"interval?", AS_NUMBER, PARAM(interval), "Seconds in a step; 0.1 at first. With 0, only `step` moves it.", 0,
         LONGEST_FLUID_STEP, NULL},
        {"viscosity?", AS_NUMBER, PARAM(viscosity), "In m²/s.", 0, 1e4, NULL},
        {"diffusion?", AS_NUMBER, PARAM(diffusion), "Of the dyes, in m²/s.", 0, 1e4, NULL},
        {"vorticity?", AS_NUMBER, PARAM(vorticity), "The strength of the confinement that keeps eddies alive.", 0, 100,
         NULL},
        {"buoyancy?", AS_NUMBER, PARAM(buoyancy), "In m/s² northwards, where the dyes add up to 1.", -1e4, 1e4, NULL},
        {"drag?", AS_NUMBER, PARAM(drag), "The rate at which it is drawn to the wind's velocity, per second.", 0, 100,
         NULL},
        {"fade?", AS_NUMBER, PARAM(fade), "The rate at which the dyes decay, per second.", 0, 100, NULL},
        {"wind?", AS_TABLE, 0, "A velocity, which comes in through each open edge that it blows against.",
         .type = "number[]"},
        {"lid?", AS_NUMBER, PARAM(lid), "The speed at which a north wall slides eastwards.", -FLUID_FASTEST,
         FLUID_FASTEST, NULL},
        {"edges?", AS_TEXT, offsetof(GivenParams, edges), "All four; walls at first.", .type = EDGE_TYPE},
        SIDE_FIELD("west?", WEST_SIDE),
        SIDE_FIELD("east?", EAST_SIDE),
        SIDE_FIELD("south?", SOUTH_SIDE),
        SIDE_FIELD("north?", NORTH_SIDE),
        {"solver?", AS_TEXT, offsetof(GivenParams, solver), "Of the pressure; multigrid at first.",
         .type = "\"multigrid\"|\"jacobi\""},
        {"tolerance?", AS_NUMBER, PARAM(tolerance),
         "For multigrid: the net flow that may be left in any cell, as a share of the greatest speed; 0.001 at first.",
         1e-7, 1, NULL},
        {"passes?", AS_INTEGER, PARAM(passes), "For Jacobi; 40 at first.", 2, 500, NULL},
        {"sharp?", AS_BOOLEAN, PARAM(sharp), .about = "Advection is corrected by MacCormack's method, and blurs less."},
        {"conserve?", AS_BOOLEAN, PARAM(conserve), .about = "Dyes move by fluxes, so that none is lost uncounted."},
        {"backend?", AS_TEXT, offsetof(GivenParams, backend),
         "The CPU at first. GL steps it whenever it is drawn, and leaves it out of `hash`. With `auto`, a window turns "
         "to GL if it has a graphics card.",
         .type = "\"cpu\"|\"gl\"|\"auto\""},
        {"visible?", AS_BOOLEAN, PARAM(visible), .about = "Its dyes are drawn, unless `sketch.fluid` draws it."},
        {0}}};

/* It runs no metamethod, which could drop the fluid. */
static int push_field(lua_State *lua, int index, const char *name) {
    lua_pushstring(lua, name);
    return lua_rawget(lua, index);
}

/* Whether the table at `index` has it. */
static bool velocity_read(lua_State *lua, int index, const char *name, Vec2 *velocity) {
    if (!lua_istable(lua, index))
        return false;
    bool is_given = push_field(lua, index, name) != LUA_TNIL;
    if (is_given)
        *velocity = point_read(lua, -1, name);
    if (vec2_length(*velocity) > FLUID_FASTEST)
        raise_error(lua, "'%s' must be at most %g m/s", name, FLUID_FASTEST);
    lua_pop(lua, 1);
    return is_given;
}

void fluid_params_read(lua_State *lua, int index, FluidParams *params) {
    GivenParams given = {*params, SOLVERS[params->solver], .backend = BACKENDS[params->backend]};
    record_read(lua, index, &FLUID_PARAMS_RECORD, &given);
    velocity_read(lua, index, "wind", &given.params.wind);
    given.params.solver = choice_read(lua, "'solver'", given.solver, SOLVERS);
    given.params.backend = choice_read(lua, "'backend'", given.backend, BACKENDS);
    for (int side = 0; side < SIDE_COUNT; side++) {
        const char *edge = given.sides[side] ? given.sides[side] : given.edges;
        if (edge)
            given.params.edges[side] = choice_read(lua, "an edge", edge, EDGES);
    }
    Error error;
    if (given.params.interval > 0 && given.params.interval < SHORTEST_FLUID_STEP)
        raise_error(lua, "'interval' must be 0, or at least %g", SHORTEST_FLUID_STEP);
    if (!fluid_check_params(&given.params, &error))
        raise_error(lua, "%s", error.message);
    *params = given.params;
}

void fluid_params_push(lua_State *lua, const FluidParams *params) {
    lua_newtable(lua);
    set_number(lua, "interval", params->interval);
    set_number(lua, "viscosity", params->viscosity);
    set_number(lua, "diffusion", params->diffusion);
    set_number(lua, "vorticity", params->vorticity);
    set_number(lua, "buoyancy", params->buoyancy);
    set_number(lua, "drag", params->drag);
    set_number(lua, "fade", params->fade);
    set_point(lua, "wind", params->wind);
    set_number(lua, "lid", params->lid);
    for (int side = 0; side < SIDE_COUNT; side++)
        set_text(lua, SIDES[side], EDGES[params->edges[side]]);
    set_text(lua, "solver", SOLVERS[params->solver]);
    set_number(lua, "tolerance", params->tolerance);
    set_integer(lua, "passes", params->passes);
    set_boolean(lua, "sharp", params->sharp);
    set_boolean(lua, "conserve", params->conserve);
    set_text(lua, "backend", BACKENDS[params->backend]);
    set_boolean(lua, "visible", params->visible);
}

const Record FLUID_SPLAT_RECORD = {
    "byway.Splat", "A bell of dye and motion.",
    (const Field[]){{"x", AS_NUMBER, offsetof(FluidSplat, centre.x), "Of its middle.", -MAP_EXTENT, MAP_EXTENT, NULL},
                    {"y", AS_NUMBER, offsetof(FluidSplat, centre.y), "Of its middle.", -MAP_EXTENT, MAP_EXTENT, NULL},
                    {"radius?", AS_NUMBER, offsetof(FluidSplat, radius),
                     "Its standard deviation, which is never under half a cell.", 0, MAP_EXTENT, NULL},
                    {"dyes?", AS_TABLE, 0, "The amount of each; from an emitter, in a second.", .type = "number[]"},
                    {"velocity?", AS_TABLE, 0, "That the fluid is given at its middle.", .type = "number[]"},
                    {0}}};

double fluid_amount_read(lua_State *lua, int index) {
    double amount = lua_tonumber(lua, index);
    if (!lua_isnoneornil(lua, index) &&
        (lua_type(lua, index) != LUA_TNUMBER || !(amount >= 0) || amount > FLUID_DENSEST))
        raise_error(lua, "an amount of dye must be a number from 0 to %g", FLUID_DENSEST);
    return amount;
}

FluidSplat fluid_splat_read(lua_State *lua, int index, const Fluid *fluid) {
    FluidSplat splat = {0};
    index = lua_absindex(lua, index);
    record_read(lua, index, &FLUID_SPLAT_RECORD, &splat);
    splat.stirs = velocity_read(lua, index, "velocity", &splat.velocity);
    if (push_field(lua, index, "dyes") == LUA_TTABLE) {
        if ((int)lua_rawlen(lua, -1) > fluid->dye_count)
            raise_error(lua, "'dyes' has too many: the fluid '%s' carries %d", fluid->name, fluid->dye_count);
        for (int dye = 0; dye < fluid->dye_count; dye++) {
            lua_rawgeti(lua, -1, dye + 1);
            splat.dyes[dye] = fluid_amount_read(lua, -1);
            lua_pop(lua, 1);
        }
    }
    lua_pop(lua, 1);
    return splat;
}

void fluid_splat_push(lua_State *lua, const FluidSplat *splat, const Fluid *fluid) {
    lua_newtable(lua);
    set_number(lua, "x", splat->centre.x);
    set_number(lua, "y", splat->centre.y);
    set_number(lua, "radius", splat->radius);
    set_numbers(lua, "dyes", splat->dyes, fluid->dye_count);
    if (splat->stirs)
        set_point(lua, "velocity", splat->velocity);
}
