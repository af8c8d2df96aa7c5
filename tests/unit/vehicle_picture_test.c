/* Vehicles as the stock scripts and the real renderer draw them. */
#include "stage.h"

#include "api/scripts.h"
#include "physics/free_vehicles.h"
#include "render/scene.h"

static struct {
    Scripts *scripts;
    World *world;
    Scene *scene;
} yard;

static int open_yard(void **state __attribute__((unused))) {
    Error error;
    yard.scripts = scripts_create(&(ScriptsDef){.root = ".", .seed = 1}, &error);
    if (!yard.scripts || !scripts_open(yard.scripts, "tests/unit/data/yard.lua", &error))
        fail_msg("%s", error.message);
    yard.world = scripts_world(yard.scripts);
    yard.scene = scene_create(stage.renderer, yard.world);
    world_start(yard.world);
    Looks looks = scripts_make_looks(yard.scripts);
    assert_int_equal(scripts_error_count(yard.scripts), 0);
    scene_set_looks(yard.scene, &looks);
    return 0;
}

static int close_yard(void **state __attribute__((unused))) {
    scene_destroy(yard.scene);
    scripts_free(yard.scripts);
    return 0;
}

static Entity take(const char *kind) {
    Entity entity = {0};
    ecs_each(Vehicle, vehicle, yard.world->traffic->vehicles)
        if (strcmp(yard.world->traffic->kinds.items[vehicle->trip.kind].name, kind) == 0)
            entity = vehicle->entity;
    assert_false(entity_is_none(entity));
    free_vehicle_take(yard.world->physics, entity);
    return entity;
}

static void drive(Entity entity, Controls controls, double seconds) {
    free_vehicle_control(yard.world->physics, entity, controls);
    for (long step = 0; step < steps_in(seconds); step++)
        scene_step_world(yard.scene);
}

static Part part_of(Entity entity, int index) {
    Part parts[MOST_BODIES];
    assert_true(physics_parts(yard.world->physics, entity, parts) > index);
    return parts[index];
}

static Vec2 point_of(Part part, double x, double y) {
    return vec2_add(part.pose.position, vec2_rotate((Vec2){x, y}, part.pose.direction));
}

static void draw(Vec2 centre, double pixels_per_metre, double share) {
    stage.camera = view_of(centre, pixels_per_metre);
    assert_true(scene_draw(yard.scene, &stage.camera, (SceneMoment){.share = share, .budget_seconds = INFINITY}, NULL));
    end_frame();
}

static uint32_t colour_drawn_at(Vec2 point, double share) {
    draw(point, 40, share);
    return colour_code(colour_at(point.x, point.y));
}

/* The long axis of what is blue round a point, from the second moments of its pixels. */
static double blue_angle(Vec2 centre) {
    draw(centre, 70, 1);
    Vec2 moments = {0};
    for (int row = 0; row < stage.picture.height; row++)
        for (int column = 0; column < stage.picture.width; column++) {
            const Colour *pixel = image_pixel(&stage.picture, column, row);
            Vec2 arm = vec2_subtract(camera_to_world(&stage.camera, (Vec2){column + 0.5, row + 0.5}), centre);
            if (vec2_length(arm) < 0.7)
                moments = vec2_advance(moments, vec2_rotate(arm, arm), pixel->blue);
        }
    return vec2_angle(moments) / 2;
}

/* For a wheelbase of 2.7 m and a track of 1.55 m, tan(angle) = 2.7 / (2.7 / tan(30 degrees) -+ 0.775). */
TEST(at_thirty_degrees_the_inner_wheel_turns_further_than_the_outer) {
    Entity car = take("wheels");
    for (int side = -1; side <= 1; side += 2) {
        drive(car, (Controls){.brake = 1, .steer = side * 30 * DEGREE}, 1);
        Part part = part_of(car, 0);
        assert_near(blue_angle(point_of(part, 2.7, side * 0.775)) / DEGREE, side * 34.68, 0.15);
        assert_near(blue_angle(point_of(part, 2.7, -side * 0.775)) / DEGREE, side * 26.35, 0.15);
    }
}

TEST(a_trailer_shows_brake_lights_and_indicators) {
    const uint32_t brake_light = 0xff2d20ff;
    const uint32_t amber = 0xffb21eff;
    Entity semi = take("semi");
    drive(semi, (Controls){0}, 1);
    Part trailer = part_of(semi, 1);
    Vec2 lamp = point_of(trailer, 0.06 - trailer.body.back, 0.8);
    Vec2 corner = point_of(trailer, 0.25 - trailer.body.back, -1.2);
    assert_int_not_equal(colour_drawn_at(lamp, 1), brake_light);
    int lit = 0;
    for (int step = 0; step < 8; step++) {
        drive(semi, (Controls){.brake = 1, .hazards = true}, STEP_SECONDS);
        lit += colour_drawn_at(corner, 1) == amber;
    }
    assert_int_equal(colour_drawn_at(lamp, 1), brake_light);
    assert_int_equal(lit, 4);
}

TEST(every_trailer_of_a_long_train_is_drawn_on_its_way_between_two_steps) {
    enum { TRAILERS = 6 };
    Entity train = take("baggage");
    drive(train, (Controls){.throttle = 1, .steer = 0.1}, 5);
    Part before[TRAILERS + 1];
    for (int i = 1; i <= TRAILERS; i++)
        before[i] = part_of(train, i);
    drive(train, (Controls){.throttle = 1, .steer = 0.1}, STEP_SECONDS);
    for (int i = 1; i <= TRAILERS; i++) {
        Vec2 halfway = vec2_lerp(before[i].pose.position, part_of(train, i).pose.position, 0.5);
        assert_int_equal(colour_drawn_at(halfway, 0.5), colour_code(BLUE));
        assert_int_not_equal(colour_drawn_at(halfway, 1), colour_code(BLUE));
    }
}

TEST(the_bellows_of_a_bent_bus_leaves_no_gap_on_the_outside) {
    Entity bus = take("articulated_bus");
    drive(bus, (Controls){.throttle = 0.3, .steer = 0.7}, 9);
    Part front = part_of(bus, 0);
    double bend = vec2_turn(front.pose.direction, part_of(bus, 1).pose.direction);
    assert_true(bend < -30 * DEGREE);
    Vec2 hitch = point_of(front, -1.8, 0);
    draw(hitch, 30, 1);
    for (int share = 0; share <= 10; share++) {
        Vec2 outwards = vec2_rotate(front.pose.direction, vec2_from_angle(share * bend / 10 - M_PI_2));
        Vec2 point = vec2_advance(hitch, outwards, 1);
        assert_in_range(colour_at(point.x, point.y).blue, 0x62, 0xb6);
        assert_true(colour_at(point.x, point.y).blue > colour_at(point.x, point.y).red);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(at_thirty_degrees_the_inner_wheel_turns_further_than_the_outer, open_yard,
                                        close_yard),
        cmocka_unit_test_setup_teardown(a_trailer_shows_brake_lights_and_indicators, open_yard, close_yard),
        cmocka_unit_test_setup_teardown(every_trailer_of_a_long_train_is_drawn_on_its_way_between_two_steps, open_yard,
                                        close_yard),
        cmocka_unit_test_setup_teardown(the_bellows_of_a_bent_bus_leaves_no_gap_on_the_outside, open_yard, close_yard),
    };
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}
