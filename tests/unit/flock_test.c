#include "unit.h"

#include "base/threads.h"
#include "draw/perspective.h"
#include "flock/senses.h"
#include "sim/world.h"

static World *world_with_flock(int count, Flocking flocking) {
    World *world = world_create(1);
    Flock *flock = sky_add_flock(world->sky, "test");
    flock->kind = memory_copy_text("starling");
    flock->species = species_usual();
    flock->species.flocking = flocking;
    flock_populate(flock, count, (Vec3){0, 0, 30});
    return world;
}

static void run(World *world, double seconds) {
    for (long step = 0; step < steps_in(seconds); step++)
        world_step(world);
}

static void assert_senses_are_right(const Flock *flock, int me) {
    const Bird *birds = flock->birds.items;
    Vec3 crowding = {0};
    Vec3 centre = {0};
    int seen = 0;
    for (int other = 0; other < flock->birds.count; other++) {
        Vec3 away = vec3_subtract(birds[me].position, birds[other].position);
        double distance = vec3_length(away);
        if (other != me && distance < flock->species.spacing)
            crowding = vec3_advance(crowding, vec3_unit(away), 1 - distance / flock->species.spacing);
        if (other != me && distance < flock->species.sight) {
            centre = vec3_add(centre, birds[other].position);
            seen++;
        }
    }
    const Senses *senses = &flock->senses.items[me];
    assert_near(vec3_distance(senses->crowding, crowding), 0, 1e-9);
    if (flock->species.flocking == FLOCKING_CLASSIC && seen > 0)
        assert_near(vec3_distance(senses->centre, vec3_scale(centre, 1.0 / seen)), 0, 1e-9);
}

TEST(each_bird_senses_what_a_look_at_every_other_finds) {
    for (Flocking flocking = FLOCKING_BY_LEADERS; flocking <= FLOCKING_CLASSIC; flocking++) {
        World *world = world_with_flock(600, flocking);
        Flock *flock = world->sky->flocks.items;
        run(world, 3);
        senses_take(flock);
        for (int me = 0; me < flock->birds.count; me++)
            assert_senses_are_right(flock, me);
        world_free(world);
    }
}

TEST(birds_in_one_place_part) {
    World *world = world_with_flock(40, FLOCKING_BY_LEADERS);
    Flock *flock = world->sky->flocks.items;
    flock->species.whim = 0;
    array_each(bird, &flock->birds) {
        bird->position = (Vec3){0, 0, 30};
        bird->velocity = (Vec3){10, 0, 0};
    }
    run(world, 5);
    for (int one = 0; one < flock->birds.count; one++)
        for (int other = 0; other < one; other++)
            assert_true(vec3_distance(flock->birds.items[one].position, flock->birds.items[other].position) > 0.4);
    world_free(world);
}

TEST(threads_change_nothing) {
    uint64_t hashes[2];
    for (int i = 0; i < COUNT_OF(hashes); i++) {
        threads_use(1 + 2 * i);
        World *world = world_with_flock(BIRDS_WORTH_THREADS, FLOCKING_BY_LEADERS);
        run(world, 1);
        hashes[i] = world_hash(world);
        world->sky->flocks.items->birds.items[7].position.z += 1e-9;
        assert_true(world_hash(world) != hashes[i]);
        world_free(world);
    }
    threads_use(1);
    assert_true(hashes[0] == hashes[1]);
}

static Vec2 project(const Eye *eye, Vec3 point) {
    float matrix[16];
    eye_matrix(eye, point, matrix);
    return (Vec2){(1 + matrix[12] / matrix[15]) * eye->viewport.x / 2,
                  (1 - matrix[13] / matrix[15]) * eye->viewport.y / 2};
}

TEST(a_level_camera_shows_its_centre_at_its_zoom_and_what_is_further_smaller) {
    Camera camera = {{100, 200}, 10, {800, 600}, 1, .tilt = M_PI_2, .bearing = M_PI_2, .height = 30};
    Eye eye = eye_of(&camera);
    /* It faces west, so north is to its right. */
    assert_near(vec2_distance(project(&eye, (Vec3){100, 205, 32}), (Vec2){450, 280}), 0, 1e-3);
    assert_near(vec2_distance(project(&eye, (Vec3){100 - eye.distance, 205, 32}), (Vec2){425, 290}), 0, 1e-3);
    assert_near(vec3_distance(eye_to_space(&eye, (Vec2){450, 280}, eye.distance), (Vec3){100, 205, 32}), 0, 1e-9);
    camera.tilt = CAMERA_MOST_TILT;
    assert_true(eye_of(&camera).position.z > 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_bird_senses_what_a_look_at_every_other_finds),
        cmocka_unit_test(birds_in_one_place_part),
        cmocka_unit_test(threads_change_nothing),
        cmocka_unit_test(a_level_camera_shows_its_centre_at_its_zoom_and_what_is_further_smaller),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
