#include "measure.h"

#include "base/random.h"
#include "draw/shapes.h"

static const Ink INK = {0};
static const Vec2 SQUARE[] = {{0, 0}, {10, 0}, {10, 10}, {0, 10}};

static double filled_area(const FillRing *rings, int count) {
    Mesh mesh = {0};
    fill_rings(&mesh, rings, count, INK);
    return take_area(&mesh);
}

static double shoelace_area(const FillRing *rings, int count) {
    double area = fabs(ring_area(rings[0].points, rings[0].count));
    for (int i = 1; i < count; i++)
        area -= fabs(ring_area(rings[i].points, rings[i].count));
    return area;
}

/* A jagged ring of either winding. Whole coordinates make repeated and collinear points common. */
static FillRing random_star(Random *random, Vec2 centre, double radius, int count) {
    Vec2 *points = NEW_MANY(Vec2, count);
    double step = (random_below(random, 2) ? 2 : -2) * M_PI / count;
    for (int i = 0; i < count; i++) {
        Vec2 point = vec2_advance(centre, vec2_from_angle(i * step), radius * random_between(random, 0.6, 1));
        points[i] = (Vec2){round(point.x), round(point.y)};
    }
    return (FillRing){points, count};
}

static void free_rings(const FillRing *rings, int count) {
    for (int i = 0; i < count; i++)
        free((Vec2 *)rings[i].points);
}

TEST(random_polygons_with_holes_have_the_shoelace_area) {
    Random random = random_stream(1, "polygons");
    for (int trial = 0; trial < 2000; trial++) {
        FillRing rings[17] = {random_star(&random, (Vec2){0, 0}, 70, 10 + random_below(&random, 40))};
        int count = 1;
        for (int row = 0; row < 4; row++)
            for (int column = 0; column < 4; column++)
                if (random_below(&random, 2))
                    rings[count++] =
                        random_star(&random, (Vec2){column * 12 - 18, row * 12 - 18}, 5, 3 + random_below(&random, 6));
        assert_near(filled_area(rings, count), shoelace_area(rings, count), 1e-9);
        free_rings(rings, count);
    }
}

TEST(repeated_collinear_and_missing_points_change_nothing) {
    const Vec2 untidy[] = {{0, 0},   {0, 0},  {5, 0}, {10, 0}, {15, 0}, {10, 0}, {NAN, 3},
                           {10, 10}, {5, 10}, {5, 4}, {5, 10}, {0, 10}, {0, 0}};
    assert_near(filled_area(&(FillRing){untidy, COUNT_OF(untidy)}, 1), 100, 1e-9);
    for (int count = 0; count <= 6; count++)
        assert_near(filled_area(&(FillRing){untidy, count}, 1), 0, 0);
}

TEST(holes_may_touch_the_outline_and_each_other) {
    const Vec2 holes[][3] = {
        {{0, 0}, {3, 1}, {1, 3}}, {{10, 5}, {7, 6}, {7, 4}},  {{7, 6}, {6, 8}, {4, 7}},
        {{5, 0}, {6, 2}, {4, 2}}, {{10, 10}, {7, 9}, {9, 7}}, {{0, 6}, {2, 5}, {2, 7}},
    };
    for (int chosen = 1; chosen < 1 << COUNT_OF(holes); chosen++) {
        FillRing rings[1 + COUNT_OF(holes)] = {{SQUARE, 4}};
        int count = 1;
        for (int i = 0; i < COUNT_OF(holes); i++)
            if (chosen & 1 << i)
                rings[count++] = (FillRing){holes[i], 3};
        assert_near(filled_area(rings, count), shoelace_area(rings, count), 1e-9);
    }
}

TEST(a_ring_may_touch_itself) {
    const Vec2 two_squares[] = {{0, 0}, {2, 0}, {2, 2}, {4, 2}, {4, 4}, {2, 4}, {2, 2}, {0, 2}};
    assert_near(filled_area(&(FillRing){two_squares, COUNT_OF(two_squares)}, 1), 8, 1e-9);
}

TEST(holes_outside_the_outline_are_ignored) {
    const Vec2 west[] = {{-5, 4}, {-2, 4}, {-2, 6}};
    const Vec2 east[] = {{15, 4}, {18, 4}, {18, 6}};
    assert_near(filled_area((FillRing[]){{SQUARE, 4}, {west, 3}, {east, 3}}, 3), 100, 1e-9);
}

TEST(of_too_many_holes_the_smallest_are_filled) {
    enum { KEPT = 2000, HOLES = 2100, IN_ROW = 50 };
    static Vec2 corners[HOLES][3];
    FillRing rings[1 + HOLES] = {{(Vec2[]){{-5, -5}, {295, -5}, {295, 295}, {-5, 295}}, 4}};
    for (int i = 0; i < HOLES; i++) {
        int row = i / IN_ROW;
        double side = i < HOLES - KEPT ? 1 : 2;
        corners[i][0] = (Vec2){5 * (i % IN_ROW), 5 * row};
        corners[i][1] = vec2_add(corners[i][0], (Vec2){side, 0});
        corners[i][2] = vec2_add(corners[i][0], (Vec2){0, side});
        rings[1 + i] = (FillRing){corners[i], 3};
    }
    assert_near(filled_area(rings, 1 + HOLES), 300 * 300 - 2 * KEPT, 1e-6);
}

TEST(tangled_rings_give_no_more_triangles_than_corners) {
    Random random = random_stream(2, "tangles");
    for (int trial = 0; trial < 500; trial++) {
        Vec2 points[3000];
        int count = trial == 0 ? COUNT_OF(points) / 3 : 3 + random_below(&random, 20);
        for (int i = 0; i < 3 * count; i++) {
            points[i].x = random_below(&random, count);
            points[i].y = random_below(&random, count);
        }
        Mesh mesh = {0};
        fill_rings(&mesh, (FillRing[]){{points, count}, {points + count, count}, {points + count + count, count}}, 3,
                   INK);
        assert_in_range(mesh.indices.count / 3, 0, 3 * count + 2);
        assert_true(isfinite(take_area(&mesh)));
    }
}

TEST(a_lake_of_twenty_thousand_points_and_many_islands_is_filled) {
    Random random = random_stream(3, "lake");
    FillRing rings[101] = {random_star(&random, (Vec2){0, 0}, 1e6, 20000)};
    for (int i = 1; i < COUNT_OF(rings); i++)
        rings[i] = random_star(&random, vec2_scale(vec2_from_angle(i), 5000.0 * i), 2000, 30);
    assert_near(filled_area(rings, COUNT_OF(rings)), shoelace_area(rings, COUNT_OF(rings)), 1);
    free_rings(rings, COUNT_OF(rings));
}

TEST(circles_keep_within_the_tolerance_far_from_the_origin) {
    const Vec2 centre = {5e4, -5e4};
    const double radii[] = {0.5, 7, 300};
    for (int i = 0; i < COUNT_OF(radii); i++) {
        Mesh mesh = {.origin = centre, .tolerance = 0.01};
        fill_circle(&mesh, centre, radii[i], INK);
        Vec2 chord_middle = vec2_lerp(mesh_point(&mesh, 0), mesh_point(&mesh, 1), 0.5);
        assert_near(radii[i] - vec2_distance(chord_middle, centre), 0.0075, 0.0025);
        assert_near(take_area(&mesh), M_PI * square(radii[i]), 2 * M_PI * radii[i] * 0.01);
    }
}

TEST(a_rounded_box_loses_only_its_corners) {
    Mesh mesh = {.tolerance = 1e-4};
    const Box box = {{0, 0}, {10, 4}};
    fill_box(&mesh, box, 0, INK);
    assert_near(take_area(&mesh), 40, 1e-9);
    fill_box(&mesh, box, 99, INK);
    assert_near(take_area(&mesh), 40 - (4 - M_PI) * square(2), 2e-3);
    fill_box(&mesh, box_empty(), 1, INK);
    fill_circle(&mesh, (Vec2){0, 0}, NAN, INK);
    fill_circle(&mesh, (Vec2){0, 0}, -1, INK);
    assert_int_equal(mesh.vertices.count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_polygons_with_holes_have_the_shoelace_area),
        cmocka_unit_test(repeated_collinear_and_missing_points_change_nothing),
        cmocka_unit_test(holes_may_touch_the_outline_and_each_other),
        cmocka_unit_test(a_ring_may_touch_itself),
        cmocka_unit_test(holes_outside_the_outline_are_ignored),
        cmocka_unit_test(of_too_many_holes_the_smallest_are_filled),
        cmocka_unit_test(tangled_rings_give_no_more_triangles_than_corners),
        cmocka_unit_test(a_lake_of_twenty_thousand_points_and_many_islands_is_filled),
        cmocka_unit_test(circles_keep_within_the_tolerance_far_from_the_origin),
        cmocka_unit_test(a_rounded_box_loses_only_its_corners),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
