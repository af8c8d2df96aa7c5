#include "unit.h"

#include "base/random.h"
#include "map/sweep.h"

#define SAMPLE_STEP 0.17 /* m */
#define ROUNDING 1e-3    /* m, for zones are kept as floats */

enum { TRIALS = 150, CORNERS = 4 };

static const Body BODIES[] = {{3.6, 0.9, 1.8, 0}, {8.55, 3.4, 2.55, 0}, {1.45, 0.35, 0.6, 0}};
static const Body *const CAR = &BODIES[0];
static const Chain APART = {0};

typedef struct {
    Vec2 corners[CORNERS]; /* anticlockwise */
} Outline;

static Outline outline_at(const Path *path, double distance, Body body) {
    Pose left = path_pose(path, distance, body.width / 2);
    Pose right = path_pose(path, distance, -body.width / 2);
    return (Outline){{vec2_advance(right.position, right.direction, -body.back),
                      vec2_advance(right.position, right.direction, body.front),
                      vec2_advance(left.position, left.direction, body.front),
                      vec2_advance(left.position, left.direction, -body.back)}};
}

static bool is_beyond_a_side(const Outline *own, const Outline *other) {
    for (int side = 0; side < CORNERS; side++) {
        Vec2 along = vec2_subtract(own->corners[(side + 1) % CORNERS], own->corners[side]);
        int outside = 0;
        for (int i = 0; i < CORNERS; i++)
            outside += vec2_cross(along, vec2_subtract(other->corners[i], own->corners[side])) < 0;
        if (outside == CORNERS)
            return true;
    }
    return false;
}

static ZoneArray find_zones(const Path *first, Body own, const Path *second, Body other, Chain ahead) {
    Sweep sweeps[2] = {0};
    ZoneArray zones = {0};
    sweep_make(&sweeps[0], first, own, box_around((Vec2){0, 0}, 1000));
    sweep_make(&sweeps[1], second, other, box_around((Vec2){0, 0}, 1000));
    sweep_find_zones(&sweeps[0], &sweeps[1], ahead, APART, &zones);
    sweep_free(&sweeps[0]);
    sweep_free(&sweeps[1]);
    return zones;
}

/* A touch must lie within a zone, and nearer than either of its leads allows. */
static bool is_covered(const ZoneArray *zones, double own, double other) {
    array_each(zone, zones)
        if (own >= zone->from - ROUNDING && own <= zone->to + ROUNDING && other >= zone->other_from - ROUNDING &&
            other <= zone->other_to + ROUNDING && other - own <= zone->lead + ROUNDING &&
            own - other <= zone->other_lead + ROUNDING)
            return true;
    return false;
}

/* Returns how many sampled pairs of places touch. */
static int assert_no_touch_is_missed(const Path *first, Body own, const Path *second, Body other) {
    ZoneArray zones = find_zones(first, own, second, other, APART);
    int touches = 0;
    for (int i = 0; i * SAMPLE_STEP <= first->length; i++) {
        Outline one = outline_at(first, i * SAMPLE_STEP, own);
        for (int j = 0; j * SAMPLE_STEP <= second->length; j++) {
            Outline two = outline_at(second, j * SAMPLE_STEP, other);
            if (is_beyond_a_side(&one, &two) || is_beyond_a_side(&two, &one))
                continue;
            assert_true(is_covered(&zones, i * SAMPLE_STEP, j * SAMPLE_STEP));
            touches++;
        }
    }
    array_free(&zones);
    return touches;
}

static Path random_path(Random *random) {
    Path path = {0};
    Pose pose = {.position = {random_between(random, -8, 8), random_between(random, -8, 8)}};
    pose.direction = vec2_from_angle(random_between(random, -M_PI, M_PI));
    for (int i = 0; i < 3; i++) {
        double length = random_between(random, 0.3, 14);
        pose = path_append(&path, pose, length, i == 1 ? 0 : random_between(random, -0.25, 0.25));
    }
    return path;
}

static Path straight(Vec2 start, double heading, double length) {
    Path path = {0};
    path_append(&path, (Pose){start, vec2_from_angle(heading)}, length, 0);
    return path;
}

TEST(zones_hold_every_touch_that_dense_sampling_finds) {
    Random random = random_stream(1, "sweeps");
    int touching_pairs = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        Path first = random_path(&random);
        Path second = random_path(&random);
        touching_pairs += assert_no_touch_is_missed(&first, BODIES[trial % 3], &second, BODIES[trial / 3 % 3]) > 0;
        path_free(&first);
        path_free(&second);
    }
    assert_true(touching_pairs > TRIALS / 4);
}

TEST(a_square_crossing_is_one_zone_from_nose_in_to_tail_out) {
    const double slack = 0.7; /* m: a cell and the margins */
    Path east = straight((Vec2){-20, 0}, 0, 40);
    Path north = straight((Vec2){0, -30}, M_PI / 2, 60);
    ZoneArray zones = find_zones(&east, *CAR, &north, *CAR, APART);
    assert_int_equal(zones.count, 1);
    array_each(zone, &zones) {
        assert_near(zone->from, 20 - CAR->front - CAR->width / 2 - slack / 2, slack / 2);
        assert_near(zone->to, 20 + CAR->back + CAR->width / 2 + slack / 2, slack / 2);
        assert_near(zone->other_from, 30 - CAR->front - CAR->width / 2 - slack / 2, slack / 2);
    }
    array_free(&zones);
    path_free(&east);
    path_free(&north);
}

static int count_zones(Path first, Path second, Chain ahead) {
    ZoneArray zones = find_zones(&first, *CAR, &second, *CAR, ahead);
    int count = zones.count;
    array_free(&zones);
    path_free(&first);
    path_free(&second);
    return count;
}

TEST(cars_pass_with_twenty_centimetres_between_them) {
    Vec2 origin = {0, 0};
    assert_int_equal(count_zones(straight(origin, 0, 50), straight((Vec2){50, CAR->width + 0.2}, M_PI, 50), APART), 0);
    assert_int_equal(count_zones(straight(origin, 0, 50), straight((Vec2){50, CAR->width - 0.01}, M_PI, 50), APART), 1);
}

TEST(plain_following_is_no_zone) {
    Chain ahead = {.exists = true, .offset = 50};
    assert_int_equal(count_zones(straight((Vec2){0, 0}, 0, 50), straight((Vec2){50, 0}, 0, 50), ahead), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(zones_hold_every_touch_that_dense_sampling_finds),
        cmocka_unit_test(a_square_crossing_is_one_zone_from_nose_in_to_tail_out),
        cmocka_unit_test(cars_pass_with_twenty_centimetres_between_them),
        cmocka_unit_test(plain_following_is_no_zone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
