#include "unit.h"

#include "base/random.h"
#include "map/path_fit.h"
#include "map/path_join.h"

#define EXACT 1e-6
#define SHARPEST_CORNER (M_PI / 2)

enum { TRIALS = 2000, SAMPLES = 400 };

static const Pose ORIGIN = {{0, 0}, {1, 0}};

static Pose random_pose(Random *random, double reach) {
    Vec2 position = {random_between(random, -reach, reach), random_between(random, -reach, reach)};
    return (Pose){position, vec2_from_angle(random_between(random, -M_PI, M_PI))};
}

/* Straights, and arcs of 6 m in radius or more. */
static Path random_path(Random *random) {
    Path path = {0};
    Pose pose = random_pose(random, 100);
    for (int i = 0; i < 5; i++) {
        double length = random_between(random, 1, 20);
        pose = path_append(&path, pose, length, i % 2 ? 0 : random_between(random, -1, 1) / 6);
    }
    return path;
}

static void assert_same_pose(Pose actual, Pose expected, double tolerance) {
    assert_near(vec2_distance(actual.position, expected.position), 0, tolerance);
    assert_near(vec2_turn(actual.direction, expected.direction), 0, tolerance);
}

static void assert_no_kink(const Path *path, double tolerance) {
    for (int i = 1; i < path->segments.count; i++) {
        const Segment *before = &path->segments.items[i - 1];
        assert_same_pose(pose_advance(before->start, before->length, before->curvature), before[1].start, tolerance);
        assert_near(before[1].distance, before->distance + before->length, EXACT);
    }
}

static void assert_joins(const Path *path, Pose from, Pose to) {
    const double tolerance = 2e-3;
    assert_no_kink(path, tolerance);
    assert_same_pose(path_pose(path, 0, 0), from, tolerance);
    assert_same_pose(path_pose(path, path->length, 0), to, tolerance);
}

TEST(a_straight_and_a_quarter_circle_lie_where_geometry_says) {
    Path path = {0};
    path_append(&path, path_append(&path, ORIGIN, 10, 0), 20 * M_PI / 2, 1.0 / 20);
    assert_near(path.length, 10 + 10 * M_PI, EXACT);
    assert_near(path_tightest_radius(&path), 20, EXACT);
    assert_near(path_greatest_curvature(&path, 0, 9), 0, EXACT);
    assert_same_pose(path_pose(&path, -5, 1), (Pose){{-5, 1}, {1, 0}}, EXACT);
    assert_same_pose(path_pose(&path, path.length, 0), (Pose){{30, 20}, {0, 1}}, EXACT);
    assert_near(vec2_distance(path_pose(&path, 22, 3).position, (Vec2){10, 20}), 17, EXACT);
    path_free(&path);
}

TEST(a_parallel_keeps_its_distance_and_is_shorter_by_offset_times_turn) {
    Random random = random_stream(1, "parallels");
    for (int trial = 0; trial < TRIALS; trial++) {
        Path path = random_path(&random);
        double offset = random_between(&random, -5, 5);
        double turn = 0;
        array_each(segment, &path.segments)
            turn += segment->length * segment->curvature;
        Path parallel = path_parallel(&path, 0, path.length, offset);
        assert_no_kink(&parallel, EXACT);
        assert_near(parallel.length, path.length - offset * turn, EXACT);
        double distance = random_between(&random, 0, path.length);
        assert_same_pose(path_pose(&parallel, path_abreast(&path, distance, &parallel), 0),
                         path_pose(&path, distance, offset), EXACT);
        path_free(&parallel);
        path_free(&path);
    }
}

TEST(a_reversed_path_passes_the_same_points_the_other_way) {
    Random random = random_stream(1, "reversals");
    Path path = random_path(&random);
    Path back = path_parallel(&path, 0, path.length, 0);
    path_reverse(&back);
    for (int i = 0; i <= SAMPLES; i++) {
        double distance = path.length * i / SAMPLES;
        assert_same_pose(path_pose(&back, path.length - distance, -1), pose_reversed(path_pose(&path, distance, 1)),
                         EXACT);
    }
    path_free(&back);
    path_free(&path);
}

TEST(no_sample_is_nearer_than_the_nearest_point_or_outside_the_bounds) {
    Random random = random_stream(1, "nearest");
    for (int trial = 0; trial < TRIALS; trial++) {
        Path path = random_path(&random);
        double from = random_between(&random, 0, path.length);
        double to = random_between(&random, from, path.length);
        Vec2 point = vec2_add(path_pose(&path, from, 0).position, random_pose(&random, 30).position);
        double nearest = path_nearest(&path, point, from, to);
        assert_true(nearest >= from - EXACT && nearest <= to + EXACT);
        double least = vec2_distance(point, path_pose(&path, nearest, 0).position);
        Box bounds = box_grow(path_bounds(&path, from, to), EXACT);
        for (int i = 0; i <= SAMPLES; i++) {
            Vec2 sample = path_pose(&path, from + (to - from) * i / SAMPLES, 0).position;
            assert_true(vec2_distance(point, sample) >= least - EXACT);
            assert_true(box_contains(bounds, sample));
        }
        path_free(&path);
    }
}

TEST(a_square_corner_is_joined_by_the_widest_arc_that_fits) {
    Pose to = {{12, 7}, {0, 1}};
    Path path = {0};
    assert_true(path_join(&path, ORIGIN, to));
    assert_joins(&path, ORIGIN, to);
    assert_near(path_tightest_radius(&path), 7, EXACT);
    assert_near(path.length, 5 + 7 * M_PI / 2, EXACT);
    path_free(&path);
}

TEST(a_direct_join_meets_both_poses_with_the_radius_foretold) {
    Random random = random_stream(1, "joins");
    int joined = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        Pose from = random_pose(&random, 20);
        Pose to = random_pose(&random, 20);
        Path path = {0};
        if (path_join(&path, from, to)) {
            joined++;
            assert_joins(&path, from, to);
            assert_near(1 / path_tightest_radius(&path), 1 / path_join_radius(from, to), EXACT);
        } else {
            assert_int_equal(path.segments.count, 0);
        }
        path_free(&path);
    }
    assert_true(joined > TRIALS / 10);
}

TEST(a_wide_join_always_meets_both_poses_and_keeps_its_radius) {
    Random random = random_stream(1, "wide joins");
    for (int trial = 0; trial < TRIALS; trial++) {
        Pose from = random_pose(&random, 15);
        Pose to = random_pose(&random, 15);
        double radius = random_between(&random, 2, 12);
        Path path = {0};
        path_join_wide(&path, from, to, radius);
        assert_joins(&path, from, to);
        assert_true(path_tightest_radius(&path) >= radius - EXACT);
        if (path_join_radius(from, to) >= radius) {
            Path direct = {0};
            path_join(&direct, from, to);
            assert_true(path.length <= direct.length + 1e-2);
            path_free(&direct);
        }
        path_free(&path);
    }
}

/* Dubins's shortest way to turn round on the spot is arcs of 60, 300 and 60 degrees. */
TEST(turning_round_on_the_spot_takes_seven_sixths_of_a_circle) {
    Path path = {0};
    path_join_wide(&path, ORIGIN, pose_reversed(ORIGIN), 6);
    assert_near(path.length, 7 * M_PI / 3 * 6, 1e-4);
    path_free(&path);
}

static Path fit(const Vec2 *corners, int count, Rounding rounding) {
    return path_fit(&(Vec2Array){(Vec2 *)corners, count, count}, rounding);
}

TEST(a_fitted_arc_misses_its_corner_by_the_greatest_cut) {
    Path path = fit((Vec2[]){{0, 0}, {100, 0}, {100, 100}}, 3, (Rounding){.least_radius = 1, .greatest_cut = 3});
    assert_near(path_tightest_radius(&path), 3 / (M_SQRT2 - 1), EXACT);
    assert_near(vec2_distance(path_pose(&path, path.length / 2, 0).position, (Vec2){100, 0}), 3, EXACT);
    path_free(&path);
}

TEST(points_in_one_place_fit_no_path) {
    Path path = fit((Vec2[]){{5, 5}, {5, 5}, {5, 5}}, 3, (Rounding){5, 1});
    assert_near(path.length, 0, 0);
    path_free(&path);
}

/* Sides from half a metre up, as a map has them. The end sides leave room to ease. */
TEST(a_fitted_path_keeps_its_ends_and_its_least_radius) {
    const Rounding rounding = {.least_radius = 7, .greatest_cut = 1.5};
    Random random = random_stream(1, "polylines");
    for (int trial = 0; trial < TRIALS; trial++) {
        Vec2 corners[8] = {{0, 0}};
        int last = COUNT_OF(corners) - 1;
        double heading = 0;
        for (int i = 1; i <= last; i++) {
            double length = i == 1 || i == last ? 40 : random_between(&random, 0.5, 20);
            corners[i] = vec2_advance(corners[i - 1], vec2_from_angle(heading), length);
            heading += random_between(&random, -SHARPEST_CORNER, SHARPEST_CORNER);
        }
        Path path = fit(corners, COUNT_OF(corners), rounding);
        assert_no_kink(&path, 2e-3);
        assert_near(vec2_length(path_pose(&path, 0, 0).position), 0, 2e-3);
        assert_near(vec2_distance(path_pose(&path, path.length, 0).position, corners[last]), 0, 2e-3);
        assert_near(lesser(path_tightest_radius(&path), rounding.least_radius), rounding.least_radius, 1e-3);
        path_free(&path);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_straight_and_a_quarter_circle_lie_where_geometry_says),
        cmocka_unit_test(a_parallel_keeps_its_distance_and_is_shorter_by_offset_times_turn),
        cmocka_unit_test(a_reversed_path_passes_the_same_points_the_other_way),
        cmocka_unit_test(no_sample_is_nearer_than_the_nearest_point_or_outside_the_bounds),
        cmocka_unit_test(a_square_corner_is_joined_by_the_widest_arc_that_fits),
        cmocka_unit_test(a_direct_join_meets_both_poses_with_the_radius_foretold),
        cmocka_unit_test(a_wide_join_always_meets_both_poses_and_keeps_its_radius),
        cmocka_unit_test(turning_round_on_the_spot_takes_seven_sixths_of_a_circle),
        cmocka_unit_test(a_fitted_arc_misses_its_corner_by_the_greatest_cut),
        cmocka_unit_test(points_in_one_place_fit_no_path),
        cmocka_unit_test(a_fitted_path_keeps_its_ends_and_its_least_radius),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
