#include "unit.h"

#include "base/curve.h"
#include "base/polygon.h"
#include "base/random.h"

enum { SAMPLES = 400, CURVES = 200 };

/* Coordinates here stand for pixels. */
static const double TOLERANCE = 0.25;

static Vec2 de_casteljau(const Vec2 *controls, int count, double share) {
    Vec2 points[4];
    memcpy(points, controls, (size_t)count * sizeof *points);
    for (int left = count - 1; left > 0; left--)
        for (int i = 0; i < left; i++)
            points[i] = vec2_lerp(points[i], points[i + 1], share);
    return points[0];
}

static double flattening_error(const Vec2 *controls, int count) {
    Vec2Array line = {0};
    if (count == 3)
        quadratic_flatten((Quadratic){controls[0], controls[1], controls[2]}, TOLERANCE, &line);
    else
        cubic_flatten((Cubic){controls[0], controls[1], controls[2], controls[3]}, TOLERANCE, &line);
    assert_in_range(line.count, 2, 100);
    double worst = 0;
    for (int sample = 0; sample <= SAMPLES; sample++) {
        Vec2 exact = de_casteljau(controls, count, (double)sample / SAMPLES);
        double nearest = INFINITY;
        for (int i = 1; i < line.count; i++)
            nearest = lesser(nearest, segment_distance(line.items[i - 1], line.items[i], exact));
        worst = greater(worst, nearest);
    }
    array_free(&line);
    return worst;
}

static double worst_random_error(int control_count) {
    Random random = random_stream(1, "curves");
    double worst = 0;
    for (int curve = 0; curve < CURVES; curve++) {
        Vec2 controls[4];
        for (int i = 0; i < control_count; i++) {
            controls[i].x = random_between(&random, 0, 1920);
            controls[i].y = random_between(&random, 0, 1080);
        }
        worst = greater(worst, flattening_error(controls, control_count));
    }
    print_message("worst error %.4f px\n", worst);
    return worst;
}

TEST(quadratics_use_but_keep_within_a_quarter_pixel_of_de_casteljau) {
    assert_near(worst_random_error(3), 0.9 * TOLERANCE, 0.1 * TOLERANCE);
}

TEST(cubics_use_but_keep_within_a_quarter_pixel_of_de_casteljau) {
    assert_near(worst_random_error(4), 0.9 * TOLERANCE, 0.1 * TOLERANCE);
}

TEST(cusps_loops_and_collapsed_curves_keep_within_the_tolerance) {
    const Vec2 awkward[][4] = {
        {{0, 0}, {300, 300}, {0, 300}, {300, 0}}, {{0, 0}, {400, 300}, {-400, 300}, {0, 0}},
        {{0, 0}, {500, 0}, {-400, 0}, {100, 0}},  {{0, 0}, {0, 0}, {200, 200}, {200, 0}},
        {{5, 5}, {5, 5}, {5, 5}, {5, 5}},         {{0, 0}, {300, 0}, {0, 0}, {0, 300}},
    };
    for (int i = 0; i < COUNT_OF(awkward); i++) {
        assert_near(flattening_error(awkward[i], 3), 0, TOLERANCE);
        assert_near(flattening_error(awkward[i], 4), 0, TOLERANCE);
    }
}

TEST(the_halves_of_a_split_curve_trace_the_whole) {
    const Vec2 controls[] = {{0, 0}, {10, 40}, {70, -20}, {90, 30}};
    Quadratic quadratics[2];
    Cubic cubics[2];
    quadratic_split((Quadratic){controls[0], controls[1], controls[2]}, 0.3, &quadratics[0], &quadratics[1]);
    cubic_split((Cubic){controls[0], controls[1], controls[2], controls[3]}, 0.3, &cubics[0], &cubics[1]);
    const double whole_share[] = {0.3 * 0.4, 0.3 + 0.7 * 0.4};
    for (int half = 0; half < 2; half++) {
        Vec2 on_quadratic = de_casteljau(controls, 3, whole_share[half]);
        Vec2 on_cubic = de_casteljau(controls, 4, whole_share[half]);
        assert_near(vec2_distance(quadratic_point(quadratics[half], 0.4), on_quadratic), 0, 1e-12);
        assert_near(vec2_distance(cubic_point(cubics[half], 0.4), on_cubic), 0, 1e-12);
    }
}

TEST(straight_curves_chain_with_one_piece_each) {
    Vec2Array line = {0};
    quadratic_flatten((Quadratic){{0, 0}, {5, 0}, {10, 0}}, TOLERANCE, &line);
    cubic_flatten((Cubic){{10, 0}, {11, 0}, {19, 0}, {20, 0}}, TOLERANCE, &line);
    assert_int_equal(line.count, 3);
    array_free(&line);
}

TEST(nonsense_gives_a_bounded_result) {
    Vec2Array line = {0};
    quadratic_flatten((Quadratic){{0, 0}, {NAN, 0}, {10, 0}}, TOLERANCE, &line);
    cubic_flatten((Cubic){{0, 0}, {1, 1}, {INFINITY, 0}, {10, 0}}, TOLERANCE, &line);
    assert_int_equal(line.count, 0);
    const double tolerances[] = {0, -1, NAN, 1e-300};
    for (int i = 0; i < COUNT_OF(tolerances); i++) {
        array_clear(&line);
        quadratic_flatten((Quadratic){{0, 0}, {5, 5}, {10, 0}}, tolerances[i], &line);
        cubic_flatten((Cubic){{10, 0}, {1, 1}, {5, 9}, {0, 0}}, tolerances[i], &line);
        assert_in_range(line.count, 3, 2 * CURVE_MOST_PIECES + 1);
    }
    array_free(&line);
}

TEST(a_ring_knows_its_area_and_its_inside) {
    const Vec2 corner[] = {{0, 0}, {4, 0}, {4, 1}, {1, 1}, {1, 3}, {0, 3}};
    assert_near(ring_area(corner, COUNT_OF(corner)), 6, 1e-12);
    assert_true(ring_contains(corner, COUNT_OF(corner), (Vec2){0.5, 1}));
    assert_false(ring_contains(corner, COUNT_OF(corner), (Vec2){2, 2}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quadratics_use_but_keep_within_a_quarter_pixel_of_de_casteljau),
        cmocka_unit_test(cubics_use_but_keep_within_a_quarter_pixel_of_de_casteljau),
        cmocka_unit_test(cusps_loops_and_collapsed_curves_keep_within_the_tolerance),
        cmocka_unit_test(the_halves_of_a_split_curve_trace_the_whole),
        cmocka_unit_test(straight_curves_chain_with_one_piece_each),
        cmocka_unit_test(nonsense_gives_a_bounded_result),
        cmocka_unit_test(a_ring_knows_its_area_and_its_inside),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
