#include "measure.h"

#include "base/random.h"
#include "draw/shapes.h"

static const double TOLERANCE = 1e-4;
static const Vec2 ELBOW[] = {{0, 0}, {10, 0}, {10, 10}};

static double stroked_area(const Vec2 *points, int count, Stroke stroke) {
    Mesh mesh = {.tolerance = TOLERANCE};
    stroke_polyline(&mesh, points, count, stroke);
    return take_area(&mesh);
}

TEST(caps_add_their_own_area) {
    assert_near(stroked_area(ELBOW, 2, (Stroke){.width = 2}), 20, 1e-5);
    assert_near(stroked_area(ELBOW, 2, (Stroke){.width = 2, .cap = CAP_SQUARE}), 24, 1e-5);
    assert_near(stroked_area(ELBOW, 2, (Stroke){.width = 2, .cap = CAP_ROUND}), 20 + M_PI, 1e-3);
    assert_near(stroked_area(ELBOW, 1, (Stroke){.width = 2, .cap = CAP_ROUND}), M_PI, 1e-3);
}

TEST(joins_neither_overlap_nor_leave_gaps) {
    assert_near(stroked_area(ELBOW, 3, (Stroke){.width = 2}), 40, 1e-5);
    assert_near(stroked_area(ELBOW, 3, (Stroke){.width = 2, .join = JOIN_BEVEL}), 39.5, 1e-5);
    assert_near(stroked_area(ELBOW, 3, (Stroke){.width = 2, .mitre_limit = 1.4}), 39.5, 1e-5);
    assert_near(stroked_area(ELBOW, 3, (Stroke){.width = 2, .join = JOIN_ROUND}), 39 + M_PI / 4, 1e-3);
}

TEST(outlines_close_without_a_seam) {
    Mesh mesh = {.tolerance = TOLERANCE};
    stroke_box(&mesh, (Box){{0, 0}, {10, 10}}, 0, (Stroke){.width = 2, .cap = CAP_ROUND});
    assert_near(take_area(&mesh), square(12) - square(8), 1e-5);
    stroke_circle(&mesh, (Vec2){3, 4}, 5, (Stroke){.width = 2});
    assert_near(take_area(&mesh), M_PI * (square(6) - square(4)), 1e-2);
}

TEST(an_arc_sweeps_the_way_it_is_told) {
    Mesh mesh = {.tolerance = TOLERANCE};
    stroke_arc(&mesh, (Vec2){0, 0}, 5, 0, -M_PI_2, (Stroke){.width = 2});
    assert_int_equal(coverage(&mesh, (Vec2){3.1, -4}), 1);
    assert_near(take_area(&mesh), M_PI * (square(6) - square(4)) / 4, 1e-2);
}

TEST(texture_coordinates_are_metres_along_and_across) {
    Mesh mesh = {0};
    stroke_line(&mesh, (Vec2){0, 0}, (Vec2){0, 7}, (Stroke){.width = 3});
    assert_int_equal(mesh.vertices.count, 4);
    array_each(vertex, &mesh.vertices) {
        assert_near(vertex->u, vertex->y, 1e-6);
        assert_near(vertex->v, -vertex->x, 1e-6);
    }
    mesh_free(&mesh);
}

TEST(dashes_keep_their_pattern_round_corners) {
    for (int phase = -7; phase <= 7; phase++) {
        Mesh mesh = {0};
        stroke_polyline(&mesh, ELBOW, 3, (Stroke){.width = 0.2, .dash = 3, .gap = 2, .dash_phase = phase});
        for (int metre = 0; metre < 20; metre++) {
            Vec2 point = metre < 10 ? (Vec2){metre + 0.4, 0.03} : (Vec2){10.03, metre - 9.6};
            assert_int_equal(coverage(&mesh, point), (metre + phase + 10) % 5 < 3);
        }
        assert_near(take_area(&mesh), 12 * 0.2, 1e-5);
    }
}

/* With round joins and caps, a stroke is exactly the points within half its width of the line. */
TEST(round_strokes_cover_what_is_near_and_nothing_else) {
    Random random = random_stream(1, "strokes");
    for (int trial = 0; trial < 300; trial++) {
        /* So few places make reversals, repeats and parallel segments common. */
        Vec2 points[6];
        for (int i = 0; i < COUNT_OF(points); i++) {
            points[i].x = 2 * random_below(&random, 4);
            points[i].y = 2 * random_below(&random, 4);
        }
        Stroke stroke = {.width = random_between(&random, 0.2, 5), .join = JOIN_ROUND, .cap = CAP_ROUND};
        Mesh mesh = {.tolerance = 0.01};
        stroke_polyline(&mesh, points, COUNT_OF(points), stroke);
        for (int probe = 0; probe < 100; probe++) {
            Vec2 point = {.x = random_between(&random, -3, 9)};
            point.y = random_between(&random, -3, 9);
            double distance = INFINITY;
            for (int i = 1; i < COUNT_OF(points); i++)
                distance = lesser(distance, segment_distance(points[i - 1], points[i], point));
            if (fabs(distance - stroke.width / 2) > mesh.tolerance)
                assert_int_equal(coverage(&mesh, point) > 0, distance < stroke.width / 2);
        }
        mesh_free(&mesh);
    }
}

TEST(reversals_and_cusps_grow_no_spikes) {
    Mesh mesh = {.tolerance = 0.01};
    const Stroke stroke = {.width = 2};
    stroke_polyline(&mesh, (Vec2[]){{0, 0}, {10, 0}, {0, 0}, {10, 1e-9}, {0, 0.1}}, 5, stroke);
    stroke_cubic(&mesh, (Cubic){{0, 0}, {10, 10}, {0, 10}, {10, 0}}, stroke);
    stroke_quadratic(&mesh, (Quadratic){{0, 0}, {20, 0}, {0, 0}}, stroke);
    assert_true(coverage(&mesh, (Vec2){5.01, 8.3}) > 0);
    for (int i = 0; i < mesh.vertices.count; i++)
        assert_true(box_contains((Box){{-1.01, -1.01}, {11.01, 8.51}}, mesh_point(&mesh, i)));
    mesh_free(&mesh);
}

TEST(nonsense_is_skipped) {
    const Vec2 broken[] = {{0, 0}, {0, 0}, {NAN, 1}, {INFINITY, 0}, {10, 0}};
    assert_near(stroked_area(broken, 5, (Stroke){.width = 1}), 10, 1e-5);
    assert_near(stroked_area(broken, 4, (Stroke){.width = 1, .closed = true}), 0, 0);
    assert_near(stroked_area(broken, 5, (Stroke){.width = NAN}), 0, 0);
    assert_near(stroked_area(broken, 5, (Stroke){.width = 1, .dash = 1e-30, .gap = 1e-30}), 10, 1e-5);
    assert_near(stroked_area(NULL, 0, (Stroke){.width = 1}), 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(caps_add_their_own_area),
        cmocka_unit_test(joins_neither_overlap_nor_leave_gaps),
        cmocka_unit_test(outlines_close_without_a_seam),
        cmocka_unit_test(an_arc_sweeps_the_way_it_is_told),
        cmocka_unit_test(texture_coordinates_are_metres_along_and_across),
        cmocka_unit_test(dashes_keep_their_pattern_round_corners),
        cmocka_unit_test(round_strokes_cover_what_is_near_and_nothing_else),
        cmocka_unit_test(reversals_and_cusps_grow_no_spikes),
        cmocka_unit_test(nonsense_is_skipped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
