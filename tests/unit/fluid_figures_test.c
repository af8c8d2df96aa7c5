/* Both back ends against published figures and exact solutions. With FULL_SIZE set the grids are as large as the
 * figures' tolerances assume; without it they are small, to be quick. */
#include "stage.h"

#include "base/threads.h"
#include "fluid/brush.h"
#include "render/fluid_device.h"

#include <stdio.h>

#define GHIA_PATH "../shared/data/ghia.tsv"

/* Its state is the device, or NULL for the CPU. */
#define DEVICE_TEST(name) static void name(void **state)

static Device *gl_device;

static int by_size(int quick, int full) {
    return getenv("FULL_SIZE") ? full : quick;
}

static FluidParams params_with_edges(FluidEdge edge) {
    FluidParams params = fluid_usual_params();
    for (int side = 0; side < SIDE_COUNT; side++)
        params.edges[side] = edge;
    return params;
}

static void run_for(Fluid *fluid, double seconds, double step, Device *device) {
    for (long left = lround(seconds / step); left > 0; left--)
        fluid_step(fluid, step, device);
}

/* The largest error of the velocities inside the cavity. */
static double error_against_ghia(const Fluid *fluid, FILE *file, int reynolds) {
    double worst = 0;
    int compared = 0;
    char line[80];
    while (fgets(line, sizeof line, file)) {
        char *rest;
        if (strtol(line, &rest, 10) != reynolds)
            continue;
        FluidField field = rest[1] == 'u' ? FIELD_U : FIELD_V;
        Vec2 point = {.x = strtod(rest + 2, &rest)};
        point.y = strtod(rest, &rest);
        double value = strtod(rest, &rest);
        if (strtol(rest, NULL, 10) == 0 || point.x * point.y == 0 || point.x == 1 || point.y == 1)
            continue;
        worst = greater(worst, fabs(fluid_sample(fluid, field, point) - value));
        compared++;
    }
    assert_in_range(compared, 29, 30);
    return worst;
}

static void check_cavity(Device *device, int reynolds, double seconds, double tolerance) {
    FILE *file = fopen(GHIA_PATH, "r");
    if (!file) {
        puts("skipped: ../shared/data is not here");
        return;
    }
    int side = by_size(24, 128);
    FluidParams params = params_with_edges(EDGE_WALL);
    params.lid = 1;
    params.sharp = by_size(true, false);
    params.viscosity = 1.0 / reynolds;
    Fluid *fluid = fluid_create(&(FluidDef){.cell = 1.0 / side, .columns = side, .rows = side}, &params);
    run_for(fluid, seconds, fluid->cell, device);
    double error = error_against_ghia(fluid, file, reynolds);
    print_message("cavity at Re %d, %d cells a side: largest error %.4f\n", reynolds, side, error);
    fclose(file);
    fluid_free(fluid);
    assert_near(error, 0, tolerance);
}

DEVICE_TEST(the_lid_driven_cavity_is_as_ghia_found) {
    check_cavity(*state, 100, by_size(8, 20), 0.02);
    if (by_size(false, true))
        check_cavity(*state, 400, 40, 0.07);
}

static double kinetic_energy(const Fluid *fluid) {
    double sum = 0;
    for (int y = 0; y < fluid->rows; y++)
        for (int x = 0; x < fluid->columns; x++)
            sum += square(fluid_value(fluid, FIELD_SPEED, x, y));
    return sum;
}

static void check_taylor_green(Device *device, int side, bool sharp) {
    double cell = 2 * M_PI / side;
    FluidParams params = params_with_edges(EDGE_PERIODIC);
    params.viscosity = 0.05;
    params.sharp = sharp;
    Fluid *fluid = fluid_create(&(FluidDef){.cell = cell, .columns = side, .rows = side}, &params);
    for (int y = 0; y <= side; y++)
        for (int x = 0; x <= side; x++) {
            *plane_at(&fluid->velocity[AXIS_X], x, y) = (float)(cos(x * cell) * sin((y + 0.5) * cell));
            *plane_at(&fluid->velocity[AXIS_Y], x, y) = (float)(-sin((x + 0.5) * cell) * cos(y * cell));
        }
    double before = kinetic_energy(fluid);
    run_for(fluid, 2, 2.0 / by_size(40, 80), device);
    double error = kinetic_energy(fluid) / before / exp(-4 * 0.05 * 2) - 1;
    print_message("Taylor-Green, %d cells a side%s: energy %+.1f%%\n", side, sharp ? ", sharp" : "", 100 * error);
    fluid_free(fluid);
    assert_true(error > -0.10 && error < 0.01);
}

DEVICE_TEST(a_taylor_green_vortex_decays_at_its_rate) {
    check_taylor_green(*state, by_size(32, 128), true);
    if (by_size(false, true))
        check_taylor_green(*state, 128, false);
}

typedef struct {
    double mass;
    Vec2 centre, variance;
} Moments;

static Moments moments_of(const Fluid *fluid) {
    Moments sums = {.mass = fluid_amount(fluid, 0)};
    for (int y = 0; y < fluid->rows; y++)
        for (int x = 0; x < fluid->columns; x++) {
            Vec2 point = vec2_advance(fluid->corner, (Vec2){x + 0.5, y + 0.5}, fluid->cell);
            double share = fluid_value(fluid, 0, x, y) * square(fluid->cell) / sums.mass;
            sums.centre = vec2_advance(sums.centre, point, share);
            sums.variance = vec2_advance(sums.variance, (Vec2){square(point.x), square(point.y)}, share);
        }
    sums.variance = vec2_subtract(sums.variance, (Vec2){square(sums.centre.x), square(sums.centre.y)});
    return sums;
}

static void check_puff(Device *device, bool conserve, double variance_along) {
    FluidParams params = params_with_edges(EDGE_OPEN);
    params.wind = (Vec2){2, 0};
    params.diffusion = 0.5;
    params.conserve = conserve;
    FluidDef def = {.corner = {-20, -by_size(28, 64)}, .cell = 1, by_size(92, 128), by_size(56, 128), .dye_count = 1};
    Fluid *fluid = fluid_create(&def, &params);
    fluid_splat(fluid, &(FluidSplat){.radius = 4, .dyes = {1}}, 1, 0);
    run_for(fluid, 20, 0.25, device);
    Moments puff = moments_of(fluid);
    print_message("puff%s: mass %.4f, centre %.2f, variance %.2f across and %.2f along\n",
                  conserve ? ", conserved" : "", puff.mass, puff.centre.x, puff.variance.y, puff.variance.x);
    fluid_free(fluid);
    assert_near(puff.mass, 1, 0.01);
    assert_near(vec2_distance(puff.centre, (Vec2){40, 0}), 0, 0.5);
    assert_near(puff.variance.y, 36, 0.05 * 36);
    assert_near(puff.variance.x, variance_along, 0.05 * variance_along);
}

/* Linear advection smears it along the wind, by a known amount. */
DEVICE_TEST(a_gaussian_puff_drifts_and_spreads) {
    check_puff(*state, false, 56);
    check_puff(*state, true, 36);
}

DEVICE_TEST(what_is_emitted_among_obstacles_is_present_or_blown_out) {
    FluidParams params = params_with_edges(EDGE_OPEN);
    params.wind = (Vec2){-3, 2};
    params.diffusion = 1;
    params.conserve = true;
    Fluid *fluid = fluid_create(&(FluidDef){.cell = 2, .columns = 37, .rows = 29, .dye_count = 1}, &params);
    fluid_paint_line(fluid, (Vec2){30, 10}, (Vec2){45, 40}, 3, true);
    fluid_paint_line(fluid, (Vec2){0, 45}, (Vec2){20, 45}, 0, true);
    array_push(&fluid->emitters, (FluidSplat){{48, 25}, .radius = 2, .dyes = {5}});
    run_for(fluid, 20, 1, *state);
    double blown_out = fluid->accounts[0].blown_out;
    print_message("of 100 emitted, %.4f is present and %.4f blown out\n", fluid_amount(fluid, 0), blown_out);
    assert_near(fluid_amount(fluid, 0) + blown_out, 100, 0.001);
    assert_true(blown_out > 10 && blown_out < 90);
    fluid_free(fluid);
}

static Fluid *stirred_fluid(FluidEdge sideways, FluidEdge upright, FluidSolver solver) {
    FluidParams params = {0.1, 0.5, 0.3, 1, 0.2, 0.1, 0.1, {1, 0.5}, .lid = 2, .tolerance = 1e-5, .passes = 9};
    memcpy(params.edges, (FluidEdge[]){sideways, sideways, upright, upright}, sizeof params.edges);
    params.solver = solver;
    params.sharp = true;
    Fluid *fluid = fluid_create(&(FluidDef){.cell = 0.5, .columns = 27, .rows = 21, .dye_count = 2}, &params);
    fluid_paint_line(fluid, (Vec2){8, 3}, (Vec2){9, 7}, 0, true);
    array_push(&fluid->emitters, (FluidSplat){{3, 4}, 1, {5, 2}, {6, -2}, true});
    return fluid;
}

TEST(every_kernel_of_gl_agrees_with_the_cpu) {
    for (FluidEdge edge = EDGE_WALL; edge <= EDGE_PERIODIC; edge++) {
        Fluid *fluids[2];
        for (int i = 0; i < 2; i++) {
            fluids[i] = stirred_fluid(edge, EDGE_PERIODIC - edge, edge == EDGE_OPEN ? SOLVER_JACOBI : SOLVER_MULTIGRID);
            run_for(fluids[i], 0.4, 0.1, i ? gl_device : NULL);
        }
        for (int field = 0; field <= FIELD_PRESSURE; field = field == 1 ? FIELD_U : field + 1)
            for (int cell = 0; cell < 27 * 21; cell++)
                assert_near(fluid_value(fluids[1], field, cell % 27, cell / 27),
                            fluid_value(fluids[0], field, cell % 27, cell / 27),
                            field == FIELD_PRESSURE ? 0.02 : 0.002);
        fluid_free(fluids[0]);
        fluid_free(fluids[1]);
    }
}

/* From the times at which the wake swings north, in the second half of the run. */
static double shedding_frequency(Fluid *fluid, Vec2 probe, double seconds, double step) {
    double first = 0;
    double last = 0;
    double before = 0;
    int swings = 0;
    while (fluid->time < seconds) {
        fluid_step(fluid, step, NULL);
        double now = fluid_sample(fluid, FIELD_V, probe);
        if (fluid->time > seconds / 2 && before < 0 && now >= 0) {
            last = fluid->time - step * now / (now - before);
            first = swings++ == 0 ? last : first;
        }
        before = now;
    }
    assert_true(swings >= 3);
    return (swings - 1) / (last - first);
}

/* Williamson gives 0.164 at Re 100. */
TEST(a_cylinder_sheds_vortices_at_its_strouhal_number) {
    int diameter = by_size(8, 20);
    Vec2 half = {by_size(6, 12), by_size(4, 8)};
    FluidParams params = params_with_edges(EDGE_OPEN);
    params.edges[SOUTH_SIDE] = params.edges[NORTH_SIDE] = EDGE_SLIPPERY;
    params.wind = (Vec2){1, 0};
    params.viscosity = 0.01;
    params.sharp = true;
    Fluid *fluid = fluid_create(&(FluidDef){.corner = {-2 * half.x / 3, -half.y},
                                            .cell = 1.0 / diameter,
                                            .columns = 2 * (int)half.x * diameter,
                                            .rows = 2 * (int)half.y * diameter},
                                &params);
    fluid_paint_line(fluid, (Vec2){0, 0}, (Vec2){0, 0}, 0.5, true);
    fluid_splat(fluid, &(FluidSplat){{1, 0}, 0.5, .velocity = {0, 1}, .stirs = true}, 1, 1);
    double strouhal = shedding_frequency(fluid, (Vec2){3, 0}, by_size(50, 160), 0.5 / diameter);
    print_message("cylinder at Re 100, %d cells across: Strouhal number %.4f\n", diameter, strouhal);
    fluid_free(fluid);
    assert_true(strouhal > 0.13 && strouhal < 0.20);
}

static int open_gl(void **state) {
    Error error;
    if (open_stage(state) != 0)
        return -1;
    gl_device = fluid_device_create(stage.renderer, &error);
    if (!gl_device)
        print_error("%s\n", error.message);
    return gl_device ? 0 : -1;
}

static int close_gl(void **state) {
    fluid_device_destroy(gl_device);
    return close_stage(state);
}

static int use_gl(void **state) {
    *state = gl_device;
    return 0;
}

#define ON_BOTH(test)                                                                                                  \
    {#test " on the CPU", .test_func = test}, {                                                                        \
#test " on GL", test, .setup_func = use_gl                                                                     \
    }

int main(void) {
    /* On grids this small, the threads of Mesa's software renderer only wait for each other. */
    setenv("LP_NUM_THREADS", "0", false);
    threads_use(1);
    const struct CMUnitTest tests[] = {
        ON_BOTH(the_lid_driven_cavity_is_as_ghia_found),
        ON_BOTH(a_taylor_green_vortex_decays_at_its_rate),
        ON_BOTH(a_gaussian_puff_drifts_and_spreads),
        ON_BOTH(what_is_emitted_among_obstacles_is_present_or_blown_out),
        cmocka_unit_test(every_kernel_of_gl_agrees_with_the_cpu),
        cmocka_unit_test(a_cylinder_sheds_vortices_at_its_strouhal_number),
    };
    return cmocka_run_group_tests(tests, open_gl, close_gl);
}
