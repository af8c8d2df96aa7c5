#include "unit.h"

#include "draw/camera.h"

static const Camera START = {.centre = {100, 50}, .pixels_per_metre = 4, .viewport = {800, 600}, .density = 2};

TEST(north_is_up) {
    Vec2 screen = camera_to_screen(&START, (Vec2){110, 60});
    assert_true(vec2_equal(screen, (Vec2){440, 260}));
    assert_true(vec2_equal(camera_to_world(&START, screen), (Vec2){110, 60}));
    assert_true(vec2_equal(camera_visible(&START).low, (Vec2){0, -25}));
}

TEST(what_is_under_the_pointer_stays_there) {
    Camera camera = START;
    Vec2 held = camera_to_world(&camera, (Vec2){30, 500});
    camera_pan(&camera, (Vec2){20, -100});
    camera_zoom(&camera, (Vec2){50, 400}, 3);
    assert_near(camera.pixels_per_metre, 12, 0);
    camera_zoom(&camera, (Vec2){50, 400}, INFINITY);
    assert_near(vec2_distance(camera_to_screen(&camera, held), (Vec2){50, 400}), 0, 1e-9);
}

TEST(a_fitted_box_touches_the_margin) {
    Camera camera = START;
    camera_fit(&camera, (Box){{0, 0}, {70, 10}}, 50);
    camera_fit(&camera, box_empty(), 50);
    assert_true(vec2_equal(camera_to_screen(&camera, (Vec2){0, 0}), (Vec2){50, 350}));
}

TEST(tolerance_follows_zoom_density_and_quality) {
    assert_near(camera_tolerance(&START, 1), 0.25 / 8, 0);
    assert_near(camera_tolerance(&START, 2), 0.125 / 8, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(north_is_up),
        cmocka_unit_test(what_is_under_the_pointer_stays_there),
        cmocka_unit_test(a_fitted_box_touches_the_margin),
        cmocka_unit_test(tolerance_follows_zoom_density_and_quality),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
