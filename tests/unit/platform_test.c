#include "unit.h"

#include "base/clock.h"
#include "platform/watcher.h"
#include "platform/window.h"

#include <SDL.h>
#include <unistd.h>

enum { PATH_LENGTH = 64 };

static void append(const char *path, const char *text) {
    FILE *file = fopen(path, "a");
    assert_non_null(file);
    fputs(text, file);
    fclose(file);
}

/* Asks at every frame of a pretended span of time. */
static int count_changes(Watcher *watcher, double *now, int frames) {
    int changes = 0;
    for (int frame = 0; frame < frames; frame++) {
        *now += 1.0 / 60;
        while (watcher_next_change(watcher, *now))
            changes++;
    }
    return changes;
}

TEST(a_save_is_reported_once_it_has_settled_however_it_was_made) {
    char folder[] = "/tmp/byway-watcher-XXXXXX";
    assert_non_null(mkdtemp(folder));
    char path[PATH_LENGTH];
    char draft[PATH_LENGTH];
    snprintf(path, sizeof path, "%s/mod.lua", folder);
    snprintf(draft, sizeof draft, "%s/draft", folder);
    Watcher *watcher = watcher_create();
    watcher_add(watcher, path);
    watcher_add(watcher, path);
    double now = 0;
    assert_int_equal(count_changes(watcher, &now, 30), 0);

    for (int piece = 0; piece < 5; piece++) {
        append(path, "x");
        assert_int_equal(count_changes(watcher, &now, 4), 0);
    }
    assert_int_equal(count_changes(watcher, &now, 30), 1);

    append(draft, "yyyyy");
    unlink(path);
    assert_int_equal(count_changes(watcher, &now, 4), 0);
    assert_int_equal(rename(draft, path), 0);
    assert_int_equal(count_changes(watcher, &now, 30), 1);

    unlink(path);
    rmdir(folder);
    assert_null(watcher_next_change(watcher, now + 1));
    assert_string_equal(watcher_next_change(watcher, now + 2), path);
    watcher_destroy(watcher);
}

TEST(the_clock_counts_a_sleep) {
    double start = clock_seconds();
    clock_sleep(0.02);
    assert_true(clock_seconds() - start >= 0.02);
}

TEST(without_a_display_a_visible_window_is_refused) {
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    setenv("SDL_VIDEODRIVER", "offscreen", true);
    assert_false(window_display_exists());
    unsetenv("SDL_VIDEODRIVER");
    Error error;
    assert_null(window_create(&(WindowDef){.title = "test", .width = 400, .height = 300}, &error));
    assert_non_null(strstr(error.message, "no display"));
}

static Input deliver(Window *window, SDL_Event event) {
    Input input;
    while (window_poll(window, &input))
        continue;
    assert_int_equal(SDL_PushEvent(&event), 1);
    assert_true(window_poll(window, &input));
    return input;
}

TEST(events_arrive_as_plain_input_in_logical_pixels) {
    Window *window = window_create(&(WindowDef){"test", .width = 400, .height = 300, .scale = 2, .hidden = true}, NULL);
    assert_non_null(window);
    assert_true(vec2_equal(window_size(window), (Vec2){400, 300}));
    assert_near(window_density(window), 2, 0);

    Input input = deliver(window, (SDL_Event){.key = {SDL_KEYDOWN, .keysym = {.sym = SDLK_PAGEUP, .mod = KMOD_RCTRL}}});
    assert_int_equal(input.kind, INPUT_KEY_DOWN);
    assert_string_equal(input.text, "pageup");
    assert_true(input.modifiers.control && !input.modifiers.shift);

    input = deliver(window, (SDL_Event){.button = {SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_RIGHT, .x = 20, .y = 40}});
    assert_int_equal(input.button, BUTTON_RIGHT);
    input = deliver(window, (SDL_Event){.motion = {SDL_MOUSEMOTION, .x = 30, .y = 40}});
    assert_true(vec2_equal(input.motion, (Vec2){5, 0}));
    input = deliver(window, (SDL_Event){.wheel = {SDL_MOUSEWHEEL, .preciseY = -1.5F}});
    assert_near(input.motion.y, -1.5, 0);
    assert_true(vec2_equal(input.pointer, (Vec2){15, 20}));

    assert_string_equal(deliver(window, (SDL_Event){.text = {SDL_TEXTINPUT, .text = "É"}}).text, "É");
    // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): the window frees a dropped path.
    input = deliver(window, (SDL_Event){.drop = {SDL_DROPFILE, .file = SDL_strdup("Town.osm")}});
    assert_int_equal(input.kind, INPUT_DROPPED_FILE);
    assert_string_equal(input.text, "Town.osm");
    window_destroy(window);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_is_reported_once_it_has_settled_however_it_was_made),
        cmocka_unit_test(the_clock_counts_a_sleep),
        cmocka_unit_test(without_a_display_a_visible_window_is_refused),
        cmocka_unit_test(events_arrive_as_plain_input_in_logical_pixels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
