/* Steps that are halted for frames. A deadline that has passed halts one at every chance, so nothing here is timed. */
#include "stage.h"

#include "api/screen.h"
#include "api/stepper.h"

#define SLOW_MOD "tests/unit/data/slow_mod.lua"
#define VIEWER "tests/unit/data/viewer.lua"
#define FRAME_SECONDS 0.02

static struct {
    Scripts *scripts;
    World *world;
    Scene *scene;
    Stepper *stepper;
    Screen screen;
} show;

static Scripts *open_world(const char *name, const char *mod) {
    Error error;
    const char *mods[] = {VIEWER, mod};
    Scripts *scripts =
        scripts_create(&(ScriptsDef){.root = ".", .seed = 1, .mods = mods, .mod_count = mod ? 2 : 1}, &error);
    if (!scripts || !scripts_open(scripts, name, &error))
        fail_msg("%s", error.message);
    world_start(scripts_world(scripts));
    return scripts;
}

static void begin_show(const char *name, const char *mod) {
    show.scripts = open_world(name, mod);
    show.world = scripts_world(show.scripts);
    show.scene = scene_create(stage.renderer, show.world);
    show.stepper = stepper_create(show.scripts);
    Looks looks = scripts_make_looks(show.scripts);
    scene_set_looks(show.scene, &looks);
    Camera camera = {.pixels_per_metre = 2, .viewport = {1280, 720}, .density = 1};
    show.screen =
        (Screen){stage.renderer, .scene = show.scene, .camera = camera, .share = 1, .interactive = true, .speed = 1};
}

/* Gives the hash. */
static uint64_t end_show(void) {
    stepper_free(show.stepper);
    uint64_t hash = world_hash(show.world);
    assert_int_equal(scripts_error_count(show.scripts), 0);
    screen_free(&show.screen);
    scene_destroy(show.scene);
    scripts_free(show.scripts);
    return hash;
}

static uint64_t hash_with_no_window(const char *name, const char *mod, int steps) {
    Scripts *scripts = open_world(name, mod);
    for (int step = 0; step < steps; step++)
        world_step(scripts_world(scripts));
    uint64_t hash = world_hash(scripts_world(scripts));
    scripts_free(scripts);
    return hash;
}

static void take_step(void *context) {
    scene_step_world(context);
}

static void begin_step(void) {
    stepper_begin(show.stepper, take_step, show.scene);
}

static bool halts_again(void) {
    return !stepper_run(show.stepper, -INFINITY);
}

static void run_interface(void) {
    screen_update(&show.screen, show.scripts, FRAME_SECONDS);
    screen_draw(&show.screen, show.scripts);
}

static void draw_scene(double share) {
    stage.camera = view_of(show.screen.camera.centre, 1);
    assert_true(scene_draw(show.scene, &stage.camera, (SceneMoment){.share = share, .budget_seconds = INFINITY}, NULL));
    end_frame();
}

static void give(InputKind kind, const char *text, Vec2 pointer) {
    Input input = {kind, text, .pointer = pointer, .button = BUTTON_LEFT, .motion = {0, 1}};
    screen_give_input(&show.screen, show.scripts, &input);
}

static void press(const char *key) {
    give(INPUT_KEY_DOWN, key, (Vec2){0, 0});
    give(INPUT_KEY_UP, key, (Vec2){0, 0});
}

/* Runs the interface at every so many halts, and counts the frames that left the step halted. */
static int step_with_frames(int stride) {
    int frames = 0;
    begin_step();
    for (int halts = (int)show.world->traffic->steps; halts_again(); halts++) {
        if (halts % stride > 0)
            continue;
        give(INPUT_POINTER_MOVE, "", (Vec2){600 + halts % 50, 360});
        run_interface();
        frames += stepper_is_midstep(show.stepper);
    }
    return frames;
}

TEST(every_panel_and_overlay_runs_within_steps_and_leaves_the_hash_alone) {
    enum { STEPS = 24, STRIDE = 7 };
    begin_show("town", NULL);
    for (int step = 0; step < STEPS; step++) {
        press("f6");
        run_interface();
        assert_true(step_with_frames(STRIDE) >= show.world->schedule.systems.count / STRIDE);
    }
    assert_int_equal(end_show(), hash_with_no_window("town", NULL, STEPS));
}

TEST(no_tool_that_is_merely_held_waits_for_a_step) {
    enum { STEPS = 24, STRIDE = 7 };
    begin_show("crossroads", NULL);
    for (int step = 0; step < STEPS; step++) {
        press("f9");
        run_interface();
        assert_true(step_with_frames(STRIDE) >= show.world->schedule.systems.count / STRIDE);
    }
    end_show();
}

TEST(a_mods_callbacks_are_halted_and_its_widget_outlives_their_half_done_work) {
    enum { STEPS = 3 };
    begin_show("ring", SLOW_MOD);
    for (int step = 0; step < STEPS; step++)
        assert_true(step_with_frames(1) >
                    show.world->schedule.systems.count + ecs_count(show.world->traffic->vehicles));
    assert_int_equal(end_show(), hash_with_no_window("ring", SLOW_MOD, STEPS));
}

TEST(the_camera_and_the_pause_key_work_within_a_step) {
    begin_show("ring", NULL);
    begin_step();
    assert_true(halts_again());
    give(INPUT_POINTER_MOVE, "", (Vec2){600, 300});
    give(INPUT_POINTER_DOWN, "", (Vec2){600, 300});
    give(INPUT_POINTER_MOVE, "", (Vec2){640, 300});
    assert_near(show.screen.camera.centre.x, -20, 1e-9);
    give(INPUT_WHEEL, "", (Vec2){640, 300});
    run_interface();
    assert_true(show.screen.camera.pixels_per_metre > 2);
    press("space");
    assert_true(show.screen.paused);
    assert_true(stepper_is_midstep(show.stepper));
    end_show();
}

/* After so many halts, or after the step if it has fewer. */
static uint64_t hash_after_key(const char *key, int halts, bool *was_midstep) {
    begin_show("ring", SLOW_MOD);
    begin_step();
    while (halts-- > 0 && halts_again())
        continue;
    *was_midstep = stepper_is_midstep(show.stepper);
    press(key);
    assert_false(stepper_is_midstep(show.stepper));
    return end_show();
}

static int count_halts(void) {
    begin_show("ring", SLOW_MOD);
    begin_step();
    int halts = 0;
    while (halts_again())
        halts++;
    end_show();
    return halts;
}

TEST(a_change_to_the_world_or_to_a_halted_mod_falls_after_the_step) {
    int halts = count_halts();
    const struct {
        const char *key;
        int halts;
    } cases[] = {{"f7", 1}, {"f8", halts - 1}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        bool was_midstep;
        uint64_t within = hash_after_key(cases[i].key, cases[i].halts, &was_midstep);
        assert_true(was_midstep);
        assert_int_equal(within, hash_after_key(cases[i].key, halts + 1, &was_midstep));
        assert_false(was_midstep);
        assert_int_not_equal(within, hash_with_no_window("ring", SLOW_MOD, 1));
    }
}

TEST(the_picture_keeps_still_through_a_step) {
    begin_show("ring", NULL);
    for (int step = 0; step < 30; step++)
        scene_step_world(show.scene);
    show.screen.camera.centre = vehicle_placement(ecs_get(show.world->traffic->vehicles,
                                                          show.world->traffic->vehicles->members.entities.items[0]))
                                    .pose.position;
    draw_scene(1);
    Image before = stage.picture;
    stage.picture = (Image){0};
    size_t bytes = (size_t)before.width * (size_t)before.height * sizeof(Colour);
    for (begin_step(); halts_again();) {
        draw_scene(0.5);
        assert_memory_equal(stage.picture.pixels, before.pixels, bytes);
    }
    draw_scene(1);
    assert_memory_not_equal(stage.picture.pixels, before.pixels, bytes);
    image_free(&before);
    end_show();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_panel_and_overlay_runs_within_steps_and_leaves_the_hash_alone),
        cmocka_unit_test(no_tool_that_is_merely_held_waits_for_a_step),
        cmocka_unit_test(a_mods_callbacks_are_halted_and_its_widget_outlives_their_half_done_work),
        cmocka_unit_test(the_camera_and_the_pause_key_work_within_a_step),
        cmocka_unit_test(a_change_to_the_world_or_to_a_halted_mod_falls_after_the_step),
        cmocka_unit_test(the_picture_keeps_still_through_a_step),
    };
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}
