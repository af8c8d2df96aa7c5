/* What a fluid needs in order to step, all of which follows from its size, walls and edges. Only this folder includes
 * it. */
#pragma once

#include "fluid/fluid.h"

enum { MOST_LEVELS = 12, SCRATCH_PLANES = 4, ROW_OVERHEAD = 32 /* cells' worth of work */ };

/* One grid of multigrid. Each is half as fine as the one before. */
typedef struct {
    Plane weights[2]; /* masks: how far each face is open */
    Plane pressure, inflow, spare;
    Rim rim;       /* of a pressure */
    Rim empty_rim; /* all its ghosts are zero */
} Level;

typedef struct Workspace {
    Plane faces[2]; /* masks: FACE_CLOSED and so on */
    Plane cells;    /* a mask: 1 where there is fluid, and in the ghosts only where it wraps */
    Plane scratch[SCRATCH_PLANES];
    Level levels[MOST_LEVELS];
    int level_count;
    Rim velocity_rims[2], dye_rim, curl_rim;
    long open_cells;
    bool has_outlet;
} Workspace;

/* Makes the fluid's workspace, or brings it up to date. */
Workspace *workspace_prepare(Fluid *fluid);
void workspace_free(Workspace *workspace);

/* What the parts of one step share. */
typedef struct {
    Fluid *fluid;
    Workspace *work;
    Device *device;
    double seconds;
} Step;

static inline void step_run(const Step *step, FluidPass pass) {
    step->fluid->work += (long)(pass.rim->columns + ROW_OVERHEAD) * pass.rim->rows;
    step->device->run(step->device, &pass);
}

static inline double step_reduce(const Step *step, Reduction reduction, const Plane *plane, const Rim *rim) {
    return step->device->reduce(step->device, reduction, plane, plane, rim);
}

/* step.c */
double step_greatest_speed(const Step *step);
/* Carries a field along the flow into `out`, using the last scratch plane. */
void step_advect(const Step *step, Plane *out, const Plane *field, const Rim *rim, Axis axis);
/* Runs the pass, a `shear` or a `spread` with its rim and mask, until the field has diffused for the step. */
void step_diffuse(const Step *step, Plane *field, FluidPass pass, double diffusivity);

/* pressure.c */
/* Finds the kick, in m/s, whose slope takes the divergence out of the velocity. It is left in the first scratch. */
void step_solve_pressure(const Step *step);

/* dyes.c */
void step_move_dyes(const Step *step);
