/* Moves, spreads and fades the dyes, and keeps their accounts. */
#include "fluid/workspace.h"

#define GREATEST_COURANT 0.5 /* cells in one part of a step, as the kernels have it */

enum { MOST_PARTS = 64 };

/* What the fluxes take over the edges, in densities of one cell. */
static double spill(const Step *step, Plane fluxes[2]) {
    const Fluid *fluid = step->fluid;
    double sum = 0;
    if (!step->work->has_outlet)
        return 0;
    for (Axis axis = AXIS_X; axis <= AXIS_Y && step->device->fetch; axis++)
        step->device->fetch(step->device, &fluxes[axis]);
    for (int y = 0; y < fluid->rows; y++)
        sum += (double)*plane_at(&fluxes[AXIS_X], fluid->columns, y) - *plane_at(&fluxes[AXIS_X], 0, y);
    for (int x = 0; x < fluid->columns; x++)
        sum += (double)*plane_at(&fluxes[AXIS_Y], x, fluid->rows) - *plane_at(&fluxes[AXIS_Y], x, 0);
    return sum;
}

/* The flux along y is that of the dye once it has moved along x, or a slanting wind would skew it. */
static void move_by_fluxes(const Step *step, int dye, int parts) {
    Fluid *fluid = step->fluid;
    Workspace *work = step->work;
    Plane *field = &fluid->dyes[dye];
    Plane *fluxes = work->scratch;
    Plane *drifted = &work->scratch[2];
    float reach = (float)(step->seconds / parts / fluid->cell);
    for (int part = 0; part < parts; part++) {
        step_run(step, (FluidPass){KERNEL_flux, &fluxes[AXIS_X], &work->velocity_rims[AXIS_X],
                                   .in = {field, &fluid->velocity[AXIS_X]}, .numbers = {reach}, .axis = AXIS_X});
        step_run(step, (FluidPass){KERNEL_drift, drifted, &work->dye_rim,
                                   .in = {field, &fluxes[AXIS_X], &fluid->velocity[AXIS_X]}, .numbers = {reach}});
        step_run(step, (FluidPass){KERNEL_flux, &fluxes[AXIS_Y], &work->velocity_rims[AXIS_Y],
                                   .in = {drifted, &fluid->velocity[AXIS_Y]}, .numbers = {reach}, .axis = AXIS_Y});
        step_run(step,
                 (FluidPass){KERNEL_gather, field, &work->dye_rim, .in = {field, &fluxes[AXIS_X], &fluxes[AXIS_Y]}});
        fluid->accounts[dye].blown_out += spill(step, fluxes) * square(fluid->cell);
    }
}

/* It also clears what advection has smeared into a wall. */
static void fade(const Step *step, int dye) {
    Fluid *fluid = step->fluid;
    Plane *field = &fluid->dyes[dye];
    float kept = (float)exp(-fluid->params.fade * step->seconds);
    if (fluid->params.conserve && kept < 1)
        fluid->accounts[dye].faded +=
            (1.0 - kept) * step_reduce(step, REDUCE_SUM, field, &step->work->dye_rim) * square(fluid->cell);
    step_run(step,
             (FluidPass){KERNEL_mask, field, &step->work->dye_rim, {field}, {&step->work->cells}, .numbers = {kept}});
}

void step_move_dyes(const Step *step) {
    Fluid *fluid = step->fluid;
    Workspace *work = step->work;
    double courant = fluid->params.conserve ? step_greatest_speed(step) * step->seconds / fluid->cell : 0;
    for (int dye = 0; dye < fluid->dye_count; dye++) {
        if (fluid->params.conserve) {
            move_by_fluxes(step, dye, (int)clamp(ceil(courant / GREATEST_COURANT), 1, MOST_PARTS));
        } else {
            step_advect(step, &work->scratch[0], &fluid->dyes[dye], &work->dye_rim, AXIS_NONE);
            plane_swap(&work->scratch[0], &fluid->dyes[dye]);
        }
        step_diffuse(step, &fluid->dyes[dye],
                     (FluidPass){KERNEL_spread, .rim = &work->dye_rim, .masks = {&work->cells}},
                     fluid->params.diffusion);
        fade(step, dye);
    }
}
