/* byway play: a world in a window. */
#include "app/play.h"

#include "api/saving.h"
#include "app/interrupt.h"
#include "base/clock.h"
#include "base/folders.h"

#include <unistd.h>

#define SHORTEST_FRAME (1. / 150) /* s, where the driver does not wait for the display */
#define IDLE_FRAME 0.05           /* s, when paused and left alone */
#define IDLE_AFTER 2.0            /* s */
#define PAINTING_BUDGET 0.004     /* s in a frame */
#define LEAST_SCALE 0.5
#define MOST_SCALE 3.0

/* The map stays as large as it was when the interface is magnified. */
static void follow_preferences(Play *play) {
    enum { LOW_SAMPLES = 1, USUAL_SAMPLES = 4, HIGH_SAMPLES = 8 };
    Screen *screen = &play->display.screen;
    const char *quality = preference_get(&screen->preferences, "quality");
    const char *size = preference_get(&screen->preferences, "scale");
    int samples = !quality                       ? USUAL_SAMPLES
                  : strcmp(quality, "low") == 0  ? LOW_SAMPLES
                  : strcmp(quality, "high") == 0 ? HIGH_SAMPLES
                                                 : USUAL_SAMPLES;
    double wanted = size ? strtod(size, NULL) : 1;
    double scale = play->base_scale * (wanted >= LEAST_SCALE && wanted <= MOST_SCALE ? wanted : 1);
    if (samples != play->samples)
        renderer_set_samples(screen->renderer, samples);
    if (scale != play->scale) {
        window_set_scale(screen->window, scale);
        screen->camera.pixels_per_metre *= play->scale / scale;
    }
    play->samples = samples;
    play->scale = scale;
    screen->camera.viewport = window_size(screen->window);
    screen->camera.density = window_density(screen->window);
    Error error;
    if (!preferences_keep(&screen->preferences, &error))
        play_announce(play, "Not remembered: %s", error.message);
}

/* What follows a request for another world is left for that world. */
static void take_input(Play *play) {
    Screen *screen = &play->display.screen;
    Input input;
    while (!screen->requests.world[0] && !screen->requests.restart && window_poll(screen->window, &input)) {
        play->last_input = clock_seconds();
        screen->requests.quit |= input.kind == INPUT_QUIT;
        screen_give_input(screen, play->scripts, &input);
    }
    if (screen->requests.full_screen)
        window_toggle_full_screen(screen->window);
    screen->requests.full_screen = false;
    follow_preferences(play);
}

/* A rewind puts another world in place of the one that is shown. */
static void tend_session(Play *play) {
    Error error;
    if (!session_tick(play->session, &error))
        play_announce(play, "%s", error.message);
    if (scripts_world(play->scripts) != play->display.world) {
        display_rebind(&play->display, play->scripts);
        if (play->display.screen.observer)
            observer_jump(play->display.screen.observer, world_time(play->display.world));
    }
    const char *path = scripts_save_path(play->scripts);
    if (path && strcmp(path, play->save_path) != 0) {
        path_compose(play->save_path, "%s", path);
        screen_note_recent(&play->display.screen, path);
    }
}

/* A halted step goes on while the driver draws, and until the next frame. */
bool play_show_frame(Play *play, double painting_budget, Error *error) {
    double began = clock_seconds();
    if (!display_begin_frame(&play->display, painting_budget, error))
        return false;
    stepper_release(play->pace.stepper);
    display_end_frame(&play->display);
    renderer_present(play->display.screen.renderer);
    window_swap(play->display.window);
    play->drawing_seconds = lesser(clock_seconds() - began, LONGEST_FRAME);
    return true;
}

static void work_between_steps(Play *play) {
    play_follow_requests(play);
    play_reload_if_needed(play);
    tend_session(play);
    if (play->display.screen.requests.picture)
        play_save_picture(play);
    play->display.screen.requests.picture = false;
}

static bool play_frame(Play *play, double seconds, Error *error) {
    Screen *screen = &play->display.screen;
    take_input(play);
    if (!stepper_is_midstep(play->pace.stepper))
        work_between_steps(play);
    screen_update(screen, play->scripts, lesser(seconds, LONGEST_FRAME));
    play_keep_pace(play, seconds);
    if (play->speaker)
        screen_listen(screen, play->scripts, seconds);
    play_make_postcards(play);
    play_refresh_messages(play);
    return play_show_frame(play, PAINTING_BUDGET, error);
}

static bool play_until_quit(Play *play, Error *error) {
    Screen *screen = &play->display.screen;
    follow_preferences(play);
    bool sound = play_show_frame(play, INFINITY, error);
    double seconds = SHORTEST_FRAME;
    interrupt_defer(true);
    while (sound && !screen->requests.quit && !interrupt_is_waiting()) {
        double began = clock_seconds();
        sound = play_frame(play, seconds, error);
        double busy = clock_seconds() - began;
        bool idle = screen->paused && began > play->last_input + IDLE_AFTER;
        clock_sleep(greater((idle ? IDLE_FRAME : SHORTEST_FRAME) - busy, 0));
        stepper_reclaim(play->pace.stepper);
        play_record(play);
        seconds = clock_seconds() - began;
        play_smooth(&screen->frame_seconds, busy, seconds);
    }
    screen->requests.quit = true;
    play_record(play);
    return sound;
}

/* Named after the world, in the build folder if that can be written and else in the current one. */
static void choose_picture_path(const Options *options, const char *root, char *path, size_t size) {
    const char *world = options_world(options);
    const char *name = strrchr(world, '/') ? strrchr(world, '/') + 1 : world;
    snprintf(path, size, "%s/build/", root);
    size_t folder = access(path, W_OK) == 0 ? strlen(path) : 0;
    snprintf(path + folder, size - folder, "%.*s.png", (int)strcspn(name, "."), name);
}

static int play_without_display(const Options *options, const char *root) {
    char path[PATH_MAX + NAME_MAX];
    choose_picture_path(options, root, path, sizeof path);
    Options run = *options;
    run.command = COMMAND_RUN;
    run.screenshot = path;
    fprintf(stderr, "byway: there is no display, so %s runs for %g seconds without a window\n", options_world(options),
            run.seconds);
    int status = command_run(&run, root);
    if (status == EXIT_SUCCESS)
        fprintf(stderr, "byway: its picture is in %s\n", path);
    return status;
}

int command_play(const Options *options, const char *root) {
    if (!window_display_exists())
        return play_without_display(options, root);
    Error error;
    Opening opening = opening_create(options);
    Scripts *scripts = app_open_world(&opening.options, root, &error);
    Play play = {.root = root};
    bool sound = scripts && display_open(&play.display, scripts, options, root, &error);
    if (sound) {
        play.base_scale = play.scale = window_scale(play.display.window);
        play.display.screen.preferences = preferences_load();
        play.display.screen.paused = options->test;
        play.mixer = mixer_create();
        play.speaker = speaker_open(play.mixer, &error);
        if (!play.speaker)
            fprintf(stderr, "byway: the window is silent: %s\n", error.message);
        play_take_world(&play, scripts, &opening);
        sound = play_until_quit(&play, &error);
        sitting_end(&play.sitting);
        stepper_free(play.pace.stepper);
        session_end(play.session);
        watcher_destroy(play.watcher);
        scripts = play.scripts;
        opening = play.opening;
    }
    speaker_close(play.speaker);
    display_close(&play.display);
    if (scripts)
        scripts_free(scripts);
    mixer_free(play.mixer);
    opening_free(&opening);
    int status = sound ? EXIT_SUCCESS : app_fail(&error);
    if (!sound && options->dialogs)
        window_show_failure(error.message);
    return status;
}
