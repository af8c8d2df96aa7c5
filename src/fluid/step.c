/* One step: advection, forces and the last step's pressure, viscosity, projection, and then the dyes. Carrying the
 * pressure over leaves the solver only its change to find, and keeps the fluid from slipping along walls. */
#include "fluid/brush.h"
#include "fluid/cpu.h"
#include "fluid/workspace.h"

#define EMITTER_GRIP 20.0    /* 1/s */
#define EXPLICIT_LIMIT 0.2   /* the diffusion number that one plain pass can take, with a margin */
#define GREATEST_SPIN_UP 0.5 /* of confinement in one step; more would feed on itself */
/* Confinement would grow stripes one cell wide along any wall. It brings this much viscosity against them. */
#define CONFINEMENT_DAMPING 0.3

enum { MOST_STAGES = 64, PASSES_PER_BRUSH = 8 };

double step_greatest_speed(const Step *step) {
    const Plane *velocity = step->fluid->velocity;
    return greater(step_reduce(step, REDUCE_LARGEST, &velocity[AXIS_X], &step->work->velocity_rims[AXIS_X]),
                   step_reduce(step, REDUCE_LARGEST, &velocity[AXIS_Y], &step->work->velocity_rims[AXIS_Y]));
}

void step_advect(const Step *step, Plane *out, const Plane *field, const Rim *rim, Axis axis) {
    const Fluid *fluid = step->fluid;
    Plane *blurred = fluid->params.sharp ? &step->work->scratch[SCRATCH_PLANES - 1] : out;
    FluidPass pass = {KERNEL_advect,
                      blurred,
                      rim,
                      {field, &fluid->velocity[AXIS_X], &fluid->velocity[AXIS_Y]},
                      .numbers = {(float)(step->seconds / fluid->cell)},
                      .axis = axis};
    step_run(step, pass);
    if (!fluid->params.sharp)
        return;
    pass.kernel = KERNEL_sharpen;
    pass.out = out;
    pass.in[3] = blurred;
    step_run(step, pass);
}

/* By the Runge-Kutta-Legendre method of Meyer, Balsara and Aslam: n stages are stable for n(n + 1) / 2 plain passes'
 * time. It needs fewer passes than solving for an implicit step would, and loses nothing. */
static void diffuse_in_stages(const Step *step, Plane *field, FluidPass pass, double number) {
    int stages = (int)lesser(ceil((sqrt(1 + 8 * number / EXPLICIT_LIMIT) - 1) / 2), MOST_STAGES);
    Plane *earlier = &step->work->scratch[0];
    pass.out = &step->work->scratch[1];
    for (int stage = 1; stage <= stages; stage++) {
        float weight = (float)(2 * stage - 1) / (float)stage;
        pass.in[0] = field;
        pass.in[1] = stage == 1 ? field : earlier;
        pass.numbers[0] = weight;
        pass.numbers[1] = 1 - weight;
        pass.numbers[2] = (float)(weight * lesser(2 * number / (stages * (stages + 1)), EXPLICIT_LIMIT));
        step_run(step, pass);
        plane_swap(earlier, field);
        plane_swap(field, pass.out);
    }
}

/* Long stages turn some ripples over, and the carried pressure would feed on those. Two rounds turn them back. */
void step_diffuse(const Step *step, Plane *field, FluidPass pass, double diffusivity) {
    double number = diffusivity * step->seconds / square(step->fluid->cell);
    int rounds = number > EXPLICIT_LIMIT / 2 ? 2 : 1;
    for (int round = 0; round < rounds; round++)
        diffuse_in_stages(step, field, pass, number / rounds);
}

static void advect_velocity(const Step *step) {
    Plane *velocity = step->fluid->velocity;
    for (Axis axis = AXIS_X; axis <= AXIS_Y; axis++)
        step_advect(step, &step->work->scratch[axis], &velocity[axis], &step->work->velocity_rims[axis], axis);
    for (Axis axis = AXIS_X; axis <= AXIS_Y; axis++)
        plane_swap(&step->work->scratch[axis], &velocity[axis]);
}

static FluidPass velocity_pass(const Step *step, Kernel kernel, Axis axis, const Plane *cause, double number) {
    Plane *velocity = &step->fluid->velocity[axis];
    return (FluidPass){
        kernel,          velocity, &step->work->velocity_rims[axis], {velocity, cause}, {&step->work->faces[axis]},
        {(float)number}, axis};
}

static void add_forces(const Step *step) {
    const Fluid *fluid = step->fluid;
    if (fluid->params.vorticity > 0) {
        Plane *curl = &step->work->scratch[0];
        double strength = lesser(fluid->params.vorticity * step->seconds, GREATEST_SPIN_UP);
        step_run(step, (FluidPass){KERNEL_curl, curl, &step->work->curl_rim,
                                   .in = {&fluid->velocity[AXIS_X], &fluid->velocity[AXIS_Y]}});
        step_run(step, velocity_pass(step, KERNEL_confine, AXIS_X, curl, strength));
        step_run(step, velocity_pass(step, KERNEL_confine, AXIS_Y, curl, -strength));
    }
    for (int dye = 0; dye < fluid->dye_count && fluid->params.buoyancy != 0; dye++)
        step_run(step,
                 velocity_pass(step, KERNEL_lift, AXIS_Y, &fluid->dyes[dye], fluid->params.buoyancy * step->seconds));
}

/* Also gives the faces of walls and inlets their velocity. */
static void push(const Step *step, const Plane *pressure, double weight, double share_kept) {
    for (Axis axis = AXIS_X; axis <= AXIS_Y; axis++) {
        FluidPass pass = velocity_pass(step, KERNEL_push, axis, pressure, share_kept);
        pass.numbers[1] = (float)fluid_wind(step->fluid, axis);
        pass.numbers[2] = (float)weight;
        pass.numbers[3] = FLUID_FASTEST;
        step_run(step, pass);
    }
}

/* With no outlet only differences of pressure mean anything, so it is kept at zero on the whole. */
static void carry_pressure(const Step *step, const Plane *kick, double seconds_pushed) {
    Plane *pressure = &step->fluid->pressure;
    const Workspace *work = step->work;
    const Rim *rim = &work->levels[0].rim;
    step_run(step, (FluidPass){KERNEL_blend, pressure, rim, .in = {pressure, kick},
                               .numbers = {(float)(seconds_pushed / step->seconds),
                                           (float)(step->fluid->cell / step->seconds)}});
    FluidPass tidy = {KERNEL_mask, pressure, rim, {pressure}, {&work->cells}, .numbers = {1}};
    step_run(step, tidy);
    if (work->has_outlet || work->open_cells == 0)
        return;
    tidy.numbers[1] = (float)(-step_reduce(step, REDUCE_SUM, pressure, rim) / (double)work->open_cells);
    step_run(step, tidy);
}

/* A stir in a short step shows as a great pressure, which must not act for longer in the next. */
static void move_fluid(const Step *step) {
    Fluid *fluid = step->fluid;
    double seconds_pushed = lesser(step->seconds, fluid->last_step);
    double viscosity = fluid->params.viscosity + CONFINEMENT_DAMPING * fluid->params.vorticity * square(fluid->cell);
    advect_velocity(step);
    add_forces(step);
    push(step, &fluid->pressure, seconds_pushed / fluid->cell, exp(-fluid->params.drag * step->seconds));
    for (Axis axis = AXIS_X; axis <= AXIS_Y; axis++)
        step_diffuse(step, &fluid->velocity[axis], velocity_pass(step, KERNEL_shear, axis, NULL, 0), viscosity);
    step_solve_pressure(step);
    push(step, &step->work->scratch[0], 1, 1);
    carry_pressure(step, &step->work->scratch[0], seconds_pushed);
}

static void send(const Step *step, Plane *plane, const Rim *rim) {
    if (rim)
        plane_fill_rim(plane, rim);
    if (step->device->send)
        step->device->send(step->device, plane);
}

/* The fluid's own memory always has the truth, so that saves, scripts and brushes need not know of devices. */
static void send_state(const Step *step) {
    Fluid *fluid = step->fluid;
    Workspace *work = step->work;
    for (Axis axis = AXIS_X; axis <= AXIS_Y; axis++) {
        send(step, &fluid->velocity[axis], &work->velocity_rims[axis]);
        send(step, &work->faces[axis], NULL);
        for (int i = 0; i < work->level_count; i++)
            send(step, &work->levels[i].weights[axis], NULL);
    }
    send(step, &work->cells, NULL);
    send(step, &fluid->pressure, &work->levels[0].rim);
    for (int dye = 0; dye < fluid->dye_count; dye++)
        send(step, &fluid->dyes[dye], &work->dye_rim);
}

static void fetch_state(Fluid *fluid, Device *device) {
    device->fetch(device, &fluid->velocity[AXIS_X]);
    device->fetch(device, &fluid->velocity[AXIS_Y]);
    device->fetch(device, &fluid->pressure);
    for (int dye = 0; dye < fluid->dye_count; dye++)
        device->fetch(device, &fluid->dyes[dye]);
}

void fluid_step(Fluid *fluid, double seconds, Device *device) {
    CpuDevice cpu = cpu_device(cpu_best_build());
    Step step = {fluid, workspace_prepare(fluid), device ? device : &cpu.device, seconds};
    fluid->work = 0;
    array_each(emitter, &fluid->emitters)
        fluid->work += PASSES_PER_BRUSH * fluid_splat(fluid, emitter, seconds, 1 - exp(-EMITTER_GRIP * seconds));
    send_state(&step);
    move_fluid(&step);
    step_move_dyes(&step);
    if (step.device->fetch)
        fetch_state(fluid, step.device);
    fluid->time += seconds;
    fluid->last_step = seconds;
}
