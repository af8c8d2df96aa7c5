#include "unit.h"

#include "base/threads.h"
#include "fluid/brush.h"
#include "fluid/cpu.h"

static Fluid *tank(int columns, int rows, FluidParams params) {
    return fluid_create(&(FluidDef){.cell = 1, .columns = columns, .rows = rows, .dye_count = 1}, &params);
}

static FluidParams with_edges(FluidEdge sideways, FluidEdge upright) {
    FluidParams params = fluid_usual_params();
    memcpy(params.edges, (FluidEdge[]){sideways, sideways, upright, upright}, sizeof params.edges);
    return params;
}

static void run_steps(Fluid *fluid, int count, double seconds) {
    for (int step = 0; step < count; step++)
        fluid_step(fluid, seconds, NULL);
}

/* NaN if any cell is. */
static double largest(const Fluid *fluid, FluidField field) {
    double most = 0;
    for (int y = 0; y < fluid->rows; y++)
        for (int x = 0; x < fluid->columns && !isnan(most); x++)
            most = greater(most, fabs(fluid_value(fluid, field, x, y)));
    return most;
}

static void kick(Fluid *fluid, Vec2 centre, Vec2 velocity) {
    fluid_splat(fluid, &(FluidSplat){centre, 3, {50}, velocity, true}, 1, 1);
}

static void assert_same_bits(const Plane *first, const Plane *second) {
    for (int y = 0; y < first->rows; y++)
        assert_memory_equal(plane_at(first, 0, y), plane_at(second, 0, y), (size_t)first->columns * sizeof(float));
}

/* It is large enough to be shared among threads, and no whole number of vectors wide. */
static Fluid *run_busy_tank(bool conserve, CpuBuild build, int threads) {
    FluidParams params = with_edges(conserve ? EDGE_OPEN : EDGE_PERIODIC, EDGE_WALL);
    params.wind = (Vec2){3, 0};
    params.viscosity = params.diffusion = 4;
    params.vorticity = params.buoyancy = params.drag = params.fade = params.lid = 1;
    params.sharp = true;
    params.conserve = conserve;
    Fluid *fluid = tank(157, 107, params);
    fluid_paint_line(fluid, (Vec2){30, 20}, (Vec2){60, 70}, 2, true);
    kick(fluid, (Vec2){150, 50}, (Vec2){40, 9});
    CpuDevice cpu = cpu_device(build);
    threads_use(threads);
    for (int step = 0; step < 3; step++)
        fluid_step(fluid, 0.1, &cpu.device);
    threads_use(1);
    return fluid;
}

TEST(every_build_gives_the_same_bits_on_any_number_of_threads) {
    for (int conserve = 0; conserve <= 1; conserve++) {
        Fluid *scalar = run_busy_tank(conserve, CPU_SCALAR, 1);
        assert_true(largest(scalar, FIELD_SPEED) > 3 && largest(scalar, 0) > 0.01);
        for (CpuBuild build = CPU_VECTOR; build <= cpu_best_build(); build++) {
            Fluid *other = run_busy_tank(conserve, build, 4 + (int)build + conserve);
            assert_same_bits(&scalar->velocity[AXIS_X], &other->velocity[AXIS_X]);
            assert_same_bits(&scalar->velocity[AXIS_Y], &other->velocity[AXIS_Y]);
            assert_same_bits(&scalar->pressure, &other->pressure);
            assert_same_bits(&scalar->dyes[0], &other->dyes[0]);
            assert_memory_equal(scalar->accounts, other->accounts, sizeof scalar->accounts);
            fluid_free(other);
        }
        fluid_free(scalar);
    }
}

TEST(multigrid_meets_its_tolerance_in_as_few_cycles_on_a_finer_grid) {
    for (int side = 25; side <= 400; side *= 4) {
        FluidParams params = fluid_usual_params();
        params.tolerance = 1e-5;
        Fluid *fluid = tank(side, side + 2, params);
        kick(fluid, (Vec2){10, 12}, (Vec2){10, 0});
        fluid_step(fluid, 0.01, NULL);
        assert_true(largest(fluid, FIELD_DIVERGENCE) <= 10 * 1e-5);
        assert_in_range(fluid->cycles, 2, 7);
        fluid_free(fluid);
    }
}

TEST(all_the_wind_gets_through_a_maze_of_thin_walls) {
    FluidParams params = with_edges(EDGE_OPEN, EDGE_WALL);
    params.wind = (Vec2){1, 0};
    params.tolerance = 1e-5;
    Fluid *fluid = tank(61, 30, params);
    for (int wall = 0; wall < 5; wall++)
        fluid_paint_line(fluid, (Vec2){10.5 + 9 * wall, wall % 2 ? 0 : 30}, (Vec2){10.5 + 9 * wall, wall % 2 ? 24 : 6},
                         0, true);
    run_steps(fluid, 2, 0.1);
    for (int x = 0; x <= 61; x++) {
        double flow = 0;
        for (int y = 0; y < 30; y++)
            flow += *plane_at(&fluid->velocity[AXIS_X], x, y);
        assert_near(flow, 30, 0.03);
    }
    fluid_free(fluid);
}

TEST(more_jacobi_passes_leave_less_divergence) {
    double last = INFINITY;
    for (int passes = 5; passes <= 320; passes *= 4) {
        FluidParams params = fluid_usual_params();
        params.solver = SOLVER_JACOBI;
        params.passes = passes;
        Fluid *fluid = tank(32, 32, params);
        kick(fluid, (Vec2){16, 16}, (Vec2){10, 0});
        fluid_step(fluid, 0.01, NULL);
        assert_true(largest(fluid, FIELD_DIVERGENCE) < 0.8 * last);
        last = largest(fluid, FIELD_DIVERGENCE);
        fluid_free(fluid);
    }
}

TEST(a_slanting_wall_one_cell_thick_lets_nothing_by_and_the_wind_cannot_fill_a_dead_end) {
    FluidParams params = with_edges(EDGE_OPEN, EDGE_WALL);
    params.wind = (Vec2){2, 0};
    params.diffusion = 5;
    params.conserve = true;
    Fluid *fluid = tank(48, 24, params);
    fluid_paint_line(fluid, (Vec2){22, -1}, (Vec2){39, 25}, 0, true);
    kick(fluid, (Vec2){8, 12}, (Vec2){6, 0});
    run_steps(fluid, 40, 0.5);
    assert_near(fluid_amount(fluid, 0), 50, 1e-3);
    assert_true(fluid_sample(fluid, 0, (Vec2){27, 12}) > 0.01);
    assert_near(fluid_sample(fluid, 0, (Vec2){34, 12}), 0, 0);
    assert_true(largest(fluid, FIELD_SPEED) < 3);
    fluid_free(fluid);
}

TEST(dye_leaves_by_a_periodic_edge_and_comes_back_by_the_other) {
    for (int conserve = 0; conserve <= 1; conserve++) {
        FluidParams params = with_edges(EDGE_PERIODIC, EDGE_PERIODIC);
        params.wind = (Vec2){3, -2};
        params.conserve = conserve;
        Fluid *fluid = tank(30, 20, params);
        fluid_splat(fluid, &(FluidSplat){{15.5, 10.5}, 2, .dyes = {1}}, 1, 0);
        run_steps(fluid, 20, 0.5);
        assert_near(fluid_amount(fluid, 0), 1, 1e-4);
        assert_near(fluid_value(fluid, 0, 15, 10), largest(fluid, 0), 0);
        fluid_free(fluid);
    }
}

/* c = Q / sqrt(4 pi D u x) exp(-u y^2 / (4 D x)) */
TEST(a_steady_plume_is_gaussian) {
    FluidParams params = with_edges(EDGE_OPEN, EDGE_OPEN);
    params.wind = (Vec2){2, 0};
    params.diffusion = 0.5;
    params.conserve = true;
    Fluid *fluid = tank(70, 41, params);
    array_push(&fluid->emitters, (FluidSplat){{8.5, 20.5}, .dyes = {1}});
    run_steps(fluid, 180, 0.25);
    assert_near(fluid_value(fluid, 0, 58, 20), 0.03989, 0.004);
    assert_near(fluid_value(fluid, 0, 58, 25), 0.02420, 0.0024);
    fluid_free(fluid);
}

static double curl_after_a_kick(double vorticity) {
    FluidParams params = fluid_usual_params();
    params.vorticity = vorticity;
    Fluid *fluid = tank(64, 48, params);
    kick(fluid, (Vec2){16, 24}, (Vec2){10, 0});
    run_steps(fluid, 40, 0.1);
    double curl = largest(fluid, FIELD_CURL);
    fluid_free(fluid);
    return curl;
}

TEST(confinement_keeps_an_eddy_alive) {
    assert_true(curl_after_a_kick(1) > 1.3 * curl_after_a_kick(0));
}

TEST(buoyancy_drag_and_fade_act_at_their_rates) {
    FluidParams params = with_edges(EDGE_PERIODIC, EDGE_PERIODIC);
    params.buoyancy = 2;
    Fluid *fluid = tank(8, 8, params);
    for (int cell = 0; cell < 64; cell++)
        *plane_at(&fluid->dyes[0], cell % 8, cell / 8) = 3;
    run_steps(fluid, 10, 0.1);
    assert_near(fluid_value(fluid, FIELD_V, 2, 5), 2 * 3, 1e-4);
    params.buoyancy = 0;
    params.drag = 0.5;
    params.fade = 0.25;
    params.wind = (Vec2){4, 0};
    fluid_tune(fluid, &params);
    run_steps(fluid, 20, 0.1);
    assert_near(fluid_value(fluid, FIELD_U, 2, 5), 4 * (1 - exp(-1)), 1e-4);
    assert_near(fluid_value(fluid, FIELD_V, 2, 5), 6 * exp(-1), 1e-4);
    assert_near(fluid_value(fluid, 0, 2, 5), 3 * exp(-0.5), 1e-4);
    fluid_free(fluid);
}

TEST(dye_that_is_released_in_a_wall_goes_beside_it) {
    Fluid *fluid = tank(30, 30, fluid_usual_params());
    fluid_paint_line(fluid, (Vec2){15, 15}, (Vec2){15, 15}, 8, true);
    fluid_splat(fluid, &(FluidSplat){{15, 16}, .dyes = {7}}, 1, 0);
    assert_near(fluid_amount(fluid, 0), 7, 1e-5);
    assert_near(*plane_at(&fluid->dyes[0], 15, 16), 0, 0);
    fluid_free(fluid);
}

TEST(the_wildest_parameters_give_numbers) {
    for (int choice = 0; choice < 64; choice++) {
        FluidParams params = with_edges(choice % 4, (choice / 4 + choice / 16) % 4);
        params.wind = (Vec2){FLUID_FASTEST * (choice % 3), 0};
        params.lid = -FLUID_FASTEST;
        params.vorticity = 100;
        params.buoyancy = 1e4;
        params.viscosity = params.diffusion = choice % 5 ? 0 : 1e4;
        params.solver = choice / 16 % 2;
        params.passes = 2;
        params.sharp = choice / 32;
        params.conserve = choice % 7 < 3;
        Fluid *fluid = tank(9, 4, params);
        array_push(&fluid->emitters, (FluidSplat){{2, 2}, 1, {FLUID_DENSEST}, {0, FLUID_FASTEST}, true});
        for (int step = 0; step < 30; step++)
            fluid_step(fluid, step % 3 ? 10 : 1e-4, NULL);
        assert_true(isfinite(largest(fluid, FIELD_SPEED) + largest(fluid, FIELD_PRESSURE) + largest(fluid, 0)));
        fluid_free(fluid);
    }
}

int main(void) {
    threads_use(1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_build_gives_the_same_bits_on_any_number_of_threads),
        cmocka_unit_test(multigrid_meets_its_tolerance_in_as_few_cycles_on_a_finer_grid),
        cmocka_unit_test(all_the_wind_gets_through_a_maze_of_thin_walls),
        cmocka_unit_test(more_jacobi_passes_leave_less_divergence),
        cmocka_unit_test(a_slanting_wall_one_cell_thick_lets_nothing_by_and_the_wind_cannot_fill_a_dead_end),
        cmocka_unit_test(dye_leaves_by_a_periodic_edge_and_comes_back_by_the_other),
        cmocka_unit_test(a_steady_plume_is_gaussian),
        cmocka_unit_test(confinement_keeps_an_eddy_alive),
        cmocka_unit_test(buoyancy_drag_and_fade_act_at_their_rates),
        cmocka_unit_test(dye_that_is_released_in_a_wall_goes_beside_it),
        cmocka_unit_test(the_wildest_parameters_give_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
