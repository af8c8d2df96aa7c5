/* The pressure's Poisson equation: by Jacobi passes, or by conjugate gradients with a V-cycle of multigrid for each
 * direction. V-cycles alone stall where a coarse cell joins the two sides of a thin wall. */
#include "fluid/workspace.h"

#define JACOBI_DAMPING 0.8f /* undamped, a chequerboard never fades */
/* Two passes with these make the Chebyshev polynomial for the waves that the next level cannot hold. */
#define LIGHT_DAMPING 0.5617f
#define HEAVY_DAMPING 1.3895f

enum { MOST_CYCLES = 40, COARSEST_ROUNDS = 2 };

static FluidPass level_pass(Level *level, Kernel kernel, Plane *out, float damping) {
    return (FluidPass){kernel,
                       out,
                       &level->rim,
                       {&level->pressure, &level->inflow},
                       {&level->weights[AXIS_X], &level->weights[AXIS_Y]},
                       {damping},
                       AXIS_NONE};
}

static void guess(const Step *step, Level *level, float damping) {
    FluidPass pass = level_pass(level, KERNEL_guess, &level->pressure, damping);
    pass.in[0] = &level->inflow;
    step_run(step, pass);
}

static void relax(const Step *step, Level *level, float damping) {
    step_run(step, level_pass(level, KERNEL_relax, &level->spare, damping));
    plane_swap(&level->pressure, &level->spare);
}

static void smooth(const Step *step, Level *level) {
    relax(step, level, HEAVY_DAMPING);
    relax(step, level, LIGHT_DAMPING);
}

/* From the level's inflow to its pressure. */
static void v_cycle(const Step *step, Level *level) {
    Level *coarse = level + 1;
    guess(step, level, LIGHT_DAMPING);
    relax(step, level, HEAVY_DAMPING);
    if (coarse == step->work->levels + step->work->level_count) {
        for (int round = 0; round < COARSEST_ROUNDS; round++)
            smooth(step, level);
        return;
    }
    FluidPass residual = level_pass(level, KERNEL_residual, &level->spare, 0);
    residual.rim = &level->empty_rim;
    step_run(step, residual);
    step_run(step, (FluidPass){KERNEL_coarsen, &coarse->inflow, &coarse->empty_rim, .in = {&level->spare}});
    v_cycle(step, coarse);
    step_run(step,
             (FluidPass){KERNEL_refine, &level->pressure, &level->rim, .in = {&level->pressure, &coarse->pressure}});
    smooth(step, level);
}

static double dot(const Step *step, const Plane *first, const Plane *second) {
    return step->device->reduce(step->device, REDUCE_DOT, first, second, &step->work->levels[0].rim);
}

static void blend(const Step *step, Plane *out, const Plane *first, double weight, const Plane *second, double other) {
    step_run(step, (FluidPass){KERNEL_blend, out, &step->work->levels[0].rim, .in = {first, second},
                               .numbers = {(float)weight, (float)other}});
}

/* The first level's inflow is what is left to be driven out. */
static void solve_by_multigrid(const Step *step, Plane *kick) {
    Level *level = step->work->levels;
    Plane *direction = &step->work->scratch[1];
    double tolerance = step->fluid->params.tolerance * step_greatest_speed(step);
    double last_fit = 0;
    int cycles = 0;
    do {
        v_cycle(step, level);
        double fit = dot(step, &level->inflow, &level->pressure);
        if (cycles == 0)
            plane_swap(direction, &level->pressure);
        else
            blend(step, direction, direction, fit / last_fit, &level->pressure, 1);
        FluidPass outflow = level_pass(level, KERNEL_outflow, &level->spare, 0);
        outflow.in[0] = direction;
        step_run(step, outflow);
        double effect = dot(step, direction, &level->spare);
        double reach = fit > 0 && effect > 0 && isfinite(fit) ? fit / effect : 0;
        blend(step, kick, cycles == 0 ? direction : kick, cycles > 0, direction, reach);
        blend(step, &level->inflow, &level->inflow, 1, &level->spare, -reach);
        last_fit = reach > 0 ? fit : 0;
    } while (++cycles < MOST_CYCLES && last_fit > 0 &&
             step_reduce(step, REDUCE_LARGEST, &level->inflow, &level->rim) > tolerance);
    step->fluid->cycles = cycles;
}

static void solve_by_jacobi(const Step *step, Plane *kick) {
    Level *level = step->work->levels;
    guess(step, level, JACOBI_DAMPING);
    for (int pass = 1; pass < step->fluid->params.passes; pass++)
        relax(step, level, JACOBI_DAMPING);
    plane_swap(kick, &level->pressure);
    step->fluid->cycles = 0;
}

void step_solve_pressure(const Step *step) {
    const Fluid *fluid = step->fluid;
    Level *level = step->work->levels;
    step_run(step, (FluidPass){KERNEL_inflow, &level->inflow, &level->empty_rim,
                               .in = {&fluid->velocity[AXIS_X], &fluid->velocity[AXIS_Y]}});
    (fluid->params.solver == SOLVER_JACOBI ? solve_by_jacobi : solve_by_multigrid)(step, &step->work->scratch[0]);
}
