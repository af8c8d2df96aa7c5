#include "osm/side.h"
#include "osm/survey.h"
#include "osm_fixture.h"

static const double METRES_PER_DEGREE = 111195.08;

TEST(the_projection_keeps_lengths_and_comes_back) {
    static const OsmPosition CENTRES[] = {{0, 0}, {52, 4.4}, {-16.8, 179.999}, {78.2, -15.6}};
    for (int i = 0; i < COUNT_OF(CENTRES); i++) {
        OsmProjection projection = osm_projection(CENTRES[i]);
        Vec2 north = osm_project(&projection, (OsmPosition){CENTRES[i].latitude + 0.01, CENTRES[i].longitude});
        assert_near(vec2_distance(north, (Vec2){0, METRES_PER_DEGREE / 100}), 0, 0.001);
        Vec2 point = {3000, -4000};
        OsmPosition position = osm_unproject(&projection, point);
        assert_true(osm_position_is_valid(position));
        assert_near(osm_distance(CENTRES[i], position), 5000, 0.001);
        assert_near(vec2_distance(osm_project(&projection, position), point), 0, 1e-6);
    }
}

TEST(right_angles_stay_right_far_from_the_centre) {
    OsmProjection projection = osm_projection((OsmPosition){50, 0});
    Vec2 origin = osm_project(&projection, (OsmPosition){60, 20});
    Vec2 east = vec2_subtract(osm_project(&projection, (OsmPosition){60, 20.00002}), origin);
    Vec2 north = vec2_subtract(osm_project(&projection, (OsmPosition){60.00001, 20}), origin);
    assert_near(vec2_distance(vec2_left(east), north), 0, 1e-5);
}

TEST(a_street_across_the_antimeridian_is_short) {
    OsmData data = must_read_text("<osm><way id='1'><nd lat='0' lon='179.99'/><nd lat='0' lon='-179.99'/>"
                                  "<tag k='highway' v='trunk_link'/></way></osm>");
    OsmProjection projection = osm_projection(osm_centre(&data));
    assert_near(osm_drivable_km(&data), 0.02 * METRES_PER_DEGREE / 1000, 1e-6);
    assert_near(osm_extent(&data, &projection).high.x, 0.01 * METRES_PER_DEGREE, 0.001);
    osm_free(&data);
}

TEST(neighbours_drive_on_opposite_sides) {
    static const struct {
        const char *names;
        OsmPosition left;
        OsmPosition right;
    } PAIRS[] = {
        {"Dover, Calais", {51.13, 1.31}, {50.95, 1.86}},
        {"Hong Kong, Shenzhen", {22.32, 114.17}, {22.54, 114.06}},
        {"Fukuoka, Busan", {33.59, 130.40}, {35.18, 129.08}},
        {"Bangkok, Vientiane", {13.76, 100.50}, {17.97, 102.61}},
        {"Paramaribo, Cayenne", {5.85, -55.20}, {4.92, -52.31}},
        {"Nairobi, Kigali", {-1.29, 36.82}, {-1.94, 30.06}},
        {"London, Gibraltar", {51.51, -0.13}, {36.14, -5.35}},
        {"Saint Helier, Cherbourg", {49.19, -2.11}, {49.64, -1.62}},
        {"Peshawar, Kabul", {34.01, 71.58}, {34.56, 69.21}},
        {"Ndola, Lubumbashi", {-12.97, 28.64}, {-11.66, 27.48}},
        {"Auckland, Noumea", {-36.85, 174.76}, {-22.27, 166.44}},
        {"Nuku'alofa, Pago Pago", {-21.14, -175.20}, {-14.28, -170.70}},
        {"Nassau, Miami", {25.05, -77.35}, {25.76, -80.19}},
    };
    for (int i = 0; i < COUNT_OF(PAIRS); i++)
        if (!osm_drives_on_left_at(PAIRS[i].left) || osm_drives_on_left_at(PAIRS[i].right))
            fail_msg("wrong side in one of %s", PAIRS[i].names);
}

#define IN_LONDON(elements) "<osm><node id='1' lat='51.5' lon='-0.1'/>" elements "</osm>"
#define STREET(id, tags) "<way id='" id "'><tag k='highway' v='residential'/>" tags "</way>"
#define KEEP_RIGHT "<tag k='driving_side' v='right'/>"

static bool drives_on_left(const char *text) {
    OsmData data = must_read_text(text);
    bool left = osm_drives_on_left(&data);
    osm_free(&data);
    return left;
}

TEST(a_tag_overrules_the_position_unless_it_marks_an_exception) {
    assert_false(drives_on_left(IN_LONDON("<relation id='1'>" KEEP_RIGHT "</relation>")));
    assert_false(drives_on_left(IN_LONDON(STREET("1", KEEP_RIGHT))));
    assert_true(drives_on_left(IN_LONDON(STREET("1", KEEP_RIGHT) STREET("2", "") STREET("3", ""))));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_projection_keeps_lengths_and_comes_back),
        cmocka_unit_test(right_angles_stay_right_far_from_the_centre),
        cmocka_unit_test(a_street_across_the_antimeridian_is_short),
        cmocka_unit_test(neighbours_drive_on_opposite_sides),
        cmocka_unit_test(a_tag_overrules_the_position_unless_it_marks_an_exception),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
