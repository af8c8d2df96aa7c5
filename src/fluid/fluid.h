/* A two-dimensional incompressible fluid that carries dyes, after Stam's stable fluids. Its cells are squares; the
 * velocity is kept on their west and south faces, and all else at their middles. */
#pragma once

#include "base/error.h"
#include "base/vec2.h"
#include "fluid/device.h"

enum { FLUID_SHORTEST_SIDE = 4, FLUID_LONGEST_SIDE = 2048, FLUID_MOST_DYES = 4, FLUID_MOST_EMITTERS = 256 };

#define FLUID_FASTEST 1e4 /* m/s */
#define FLUID_DENSEST 1e15
#define FLUID_SMALLEST_CELL 1e-3 /* m */
#define FLUID_LARGEST_CELL 1e4

/* The wind comes in through each open edge that it blows against. Through the others the fluid is free to pass. */
typedef enum { EDGE_WALL, EDGE_SLIPPERY, EDGE_OPEN, EDGE_PERIODIC } FluidEdge;
typedef enum { SOLVER_MULTIGRID, SOLVER_JACOBI } FluidSolver;
typedef enum { BACKEND_CPU, BACKEND_GL, BACKEND_AUTO } FluidBackend;

/* What may change while it runs. */
typedef struct {
    double interval;             /* s in a step */
    double viscosity, diffusion; /* m2/s, of the velocity and of the dyes */
    double vorticity;            /* the strength of its confinement */
    double buoyancy;             /* m/s2 northwards, where the dyes add up to 1 */
    double drag;                 /* 1/s, towards the wind */
    double fade;                 /* 1/s, of the dyes */
    Vec2 wind;
    double lid;       /* m/s eastwards, of a north wall */
    double tolerance; /* for multigrid: the net flow that may be left in a cell, as a share of the greatest speed */
    int passes;       /* for Jacobi */
    FluidSolver solver;
    FluidBackend backend;
    FluidEdge edges[SIDE_COUNT];
    bool sharp;    /* MacCormack's correction follows each advection */
    bool conserve; /* dyes move by fluxes between cells, so that all can be accounted for */
    bool visible;  /* it is drawn without being asked for */
} FluidParams;

/* A bell of dye and motion. */
typedef struct {
    Vec2 centre;
    double radius;                /* its standard deviation */
    double dyes[FLUID_MOST_DYES]; /* amounts; from an emitter, in each second */
    Vec2 velocity;
    bool stirs; /* it gives the fluid that velocity */
} FluidSplat;

/* Amounts of one dye. Those that have left are counted only while the fluid conserves. */
typedef struct {
    double added, blown_out, faded;
} DyeAccount;

typedef struct {
    char *name;
    Vec2 corner; /* south-west */
    double cell; /* m */
    int columns, rows, dye_count;
    FluidParams params; /* set them with fluid_tune */
    double time;        /* s, on its owner's clock */
    double last_step;   /* s */
    Plane velocity[2];
    Plane pressure;              /* over the density, in m2/s2 */
    Plane dyes[FLUID_MOST_DYES]; /* amounts in a square metre */
    Plane solid;                 /* a mask */
    ARRAY(FluidSplat) emitters;
    DyeAccount accounts[FLUID_MOST_DYES];

    struct Workspace *workspace; /* NULL until it steps */
    long work;                   /* in the last step: the cells of all its passes */
    bool reshaped;               /* its walls or edges have changed since the workspace last looked */
    bool driven;                 /* whoever draws it steps it too */
    int cycles;                  /* of multigrid, in the last step */
} Fluid;

typedef struct {
    const char *name;
    Vec2 corner;
    double cell;
    int columns, rows, dye_count;
} FluidDef;

/* The fields after the dyes, which are numbered from 0. */
typedef enum {
    FIELD_U = FLUID_MOST_DYES,
    FIELD_V,
    FIELD_SPEED,
    FIELD_PRESSURE,
    FIELD_CURL,
    FIELD_DIVERGENCE,
    FIELD_SOLID
} FluidField;

FluidParams fluid_usual_params(void);
bool fluid_check_params(const FluidParams *params, Error *error);

/* It starts clean, and moving with the wind. The params must have passed their check. */
Fluid *fluid_create(const FluidDef *def, const FluidParams *params);
void fluid_free(Fluid *fluid);
void fluid_tune(Fluid *fluid, const FluidParams *params);
/* Back to how it started, but for its walls and emitters. */
void fluid_clear(Fluid *fluid);

/* With no device, on the CPU. */
void fluid_step(Fluid *fluid, double seconds, Device *device);

/* At the middle of a cell. */
double fluid_value(const Fluid *fluid, FluidField field, int x, int y);
/* Between the cells that are not solid. Beyond the edge it is as at the edge. */
double fluid_sample(const Fluid *fluid, FluidField field, Vec2 point);
/* How much of a dye there is. */
double fluid_amount(const Fluid *fluid, int dye);

static inline Box fluid_bounds(const Fluid *fluid) {
    return (Box){fluid->corner, vec2_advance(fluid->corner, (Vec2){fluid->columns, fluid->rows}, fluid->cell)};
}

/* A point in cells from the corner. */
static inline Vec2 fluid_place(const Fluid *fluid, Vec2 point) {
    return vec2_scale(vec2_subtract(point, fluid->corner), 1 / fluid->cell);
}

static inline bool fluid_wraps(const Fluid *fluid, Axis axis) {
    return fluid->params.edges[axis == AXIS_X ? WEST_SIDE : SOUTH_SIDE] == EDGE_PERIODIC;
}

static inline double fluid_wind(const Fluid *fluid, Axis axis) {
    return axis == AXIS_X ? fluid->params.wind.x : fluid->params.wind.y;
}
