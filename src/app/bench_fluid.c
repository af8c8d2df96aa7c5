/* One step of a stirred fluid of 512 by 512 cells, by each build of the kernels. All start from the same state and
 * reach the same bits. It is timed by the wall clock, for it uses threads, and each figure is the best of its rounds.
 */
#include "app/bench.h"

#include "base/clock.h"
#include "base/threads.h"
#include "fluid/brush.h"
#include "fluid/cpu.h"

enum { SIDE = 512, DYES = 3, WARM_UP_STEPS = 40, ROUNDS = 15 };

#define INTERVAL 0.025 /* s */

static Fluid *create_tank(void) {
    FluidParams params = fluid_usual_params();
    params.viscosity = 0.1;
    params.diffusion = 0.05;
    params.vorticity = 1.5;
    params.fade = 0.2;
    params.sharp = true;
    Fluid *fluid = fluid_create(&(FluidDef){.cell = 0.25, .columns = SIDE, .rows = SIDE, .dye_count = DYES}, &params);
    fluid_paint_line(fluid, (Vec2){40, 64}, (Vec2){40, 64}, 6, true);
    fluid_paint_line(fluid, (Vec2){70, 40}, (Vec2){90, 55}, 1, true);
    array_push(&fluid->emitters, (FluidSplat){{20, 62}, 2, {300, 50, 0}, {30, 0}, true});
    array_push(&fluid->emitters, (FluidSplat){{100, 30}, 2, {0, 150, 200}, {-20, 20}, true});
    return fluid;
}

static void copy_plane(Plane *to, const Plane *from) {
    memcpy(to->values, from->values, (size_t)plane_index(from, from->columns + 1, from->rows) * sizeof(float));
}

static double time_step(Fluid *fluid, const Fluid *start, CpuBuild build, int threads) {
    copy_plane(&fluid->velocity[AXIS_X], &start->velocity[AXIS_X]);
    copy_plane(&fluid->velocity[AXIS_Y], &start->velocity[AXIS_Y]);
    copy_plane(&fluid->pressure, &start->pressure);
    for (int dye = 0; dye < DYES; dye++)
        copy_plane(&fluid->dyes[dye], &start->dyes[dye]);
    fluid->last_step = start->last_step;
    CpuDevice cpu = cpu_device(build);
    threads_use(threads);
    double began = clock_seconds();
    fluid_step(fluid, INTERVAL, &cpu.device);
    return clock_seconds() - began;
}

/* Unless --threads asks for some other number above one, it takes every processor. */
bool bench_fluid(Bench *bench, Error *error) {
    (void)error;
    int before = threads_in_use();
    int threads = before > 1 ? before : threads_processors();
    Fluid *start = create_tank();
    Fluid *fluid = create_tank();
    for (int step = 0; step < WARM_UP_STEPS; step++)
        fluid_step(start, INTERVAL, NULL);
    double scalar = INFINITY;
    double vector = INFINITY;
    double tuned = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        scalar = lesser(scalar, time_step(fluid, start, CPU_SCALAR, 1));
        vector = lesser(vector, time_step(fluid, start, cpu_best_build(), 1));
        tuned = lesser(tuned, time_step(fluid, start, cpu_best_build(), threads));
    }
    threads_use(before);
    bench_print(bench, "fluid_scalar_ms", "A step of 512 by 512 cells of fluid, scalar", 1000 * scalar, "ms");
    bench_print(bench, "fluid_vector_ms", "The same with vector instructions", 1000 * vector, "ms");
    bench_print(bench, "fluid_tuned_ms", "The same with threads too", 1000 * tuned, "ms");
    bench_print(bench, "fluid_threads", "Threads", threads, "");
    bench_print(bench, "fluid_vector_speed_up", "Vectors alone are faster by", scalar / vector, "times");
    bench_print(bench, "fluid_speed_up", "Vectors and threads are faster by", scalar / tuned, "times");
    fluid_free(start);
    fluid_free(fluid);
    return true;
}
