/* byway play: a world in a window. */
#include "app/app.h"

#include "app/display.h"
#include "base/clock.h"

#include <limits.h>
#include <time.h>
#include <unistd.h>

#define LONGEST_FRAME 0.25        /* s; the world does not make up for more lost time than this */
#define SHORTEST_FRAME (1. / 150) /* s, where the driver does not wait for the display */
#define IDLE_FRAME 0.05           /* s, when paused and left alone */
#define IDLE_AFTER 2.0            /* s */
#define STEPPING_BUDGET 0.01      /* s in a frame, or as long as drawing takes */
#define PAINTING_BUDGET 0.004     /* s in a frame */
#define NOTICE_SECONDS 3.0
#define SMOOTHING_SECONDS 0.5

typedef struct {
    Scripts *scripts;
    Display display;
    Watcher *watcher;
    double share; /* of the last step that has been shown */
    double drawing_seconds;
    double last_input, notice_ends;
    int errors_seen;
    Error script_problem, shader_problem;
} Play;

static void announce(Play *play, const char *what, const char *path) {
    error_set(&play->display.screen.notice, "%s %s", what, path);
    play->notice_ends = clock_seconds() + NOTICE_SECONDS;
    fprintf(stderr, "%s\n", play->display.screen.notice.message);
}

static bool is_shader(const Renderer *renderer, const char *path) {
    for (int i = 0; renderer_shader_path(renderer, i); i++)
        if (strcmp(renderer_shader_path(renderer, i), path) == 0)
            return true;
    return false;
}

static void reload_if_saved(Play *play) {
    const char *path = watcher_next_change(play->watcher, clock_seconds());
    if (!path)
        return;
    Renderer *renderer = play->display.screen.renderer;
    bool shader = is_shader(renderer, path);
    Error *problem = shader ? &play->shader_problem : &play->script_problem;
    if (shader ? renderer_reload_shaders(renderer, problem) : scripts_reload(play->scripts, problem)) {
        *problem = (Error){0};
        announce(play, "Reloaded", path);
    } else {
        app_fail(problem);
    }
    app_watch_scripts(play->watcher, play->scripts);
}

static void refresh_messages(Play *play) {
    Screen *screen = &play->display.screen;
    if (scripts_error_count(play->scripts) > play->errors_seen && !play->script_problem.message[0])
        error_set(&play->script_problem, "%s", scripts_last_error(play->scripts));
    play->errors_seen = scripts_error_count(play->scripts);
    screen->problem = play->script_problem.message[0] ? play->script_problem : play->shader_problem;
    if (clock_seconds() > play->notice_ends)
        screen->notice.message[0] = '\0';
}

static void take_input(Play *play) {
    Display *display = &play->display;
    Input input;
    while (window_poll(display->window, &input)) {
        play->last_input = clock_seconds();
        display->screen.quit_wanted |= input.kind == INPUT_QUIT;
        screen_give_input(&display->screen, play->scripts, &input);
    }
    display->screen.camera.viewport = window_size(display->window);
    display->screen.camera.density = window_density(display->window);
}

static void smooth(double *average, double value, double seconds) {
    *average += (value - *average) * lesser(seconds / SMOOTHING_SECONDS, 1);
}

/* Steps that do not fit the budget are dropped: the world slows down, and the camera does not. */
static void run_world(Play *play, double seconds) {
    Screen *screen = &play->display.screen;
    double deadline = clock_seconds() + greater(STEPPING_BUDGET, play->drawing_seconds);
    double shown = -play->share;
    play->share += lesser(seconds, LONGEST_FRAME) * screen->speed / STEP_SECONDS;
    while (play->share > 1) {
        scene_step_world(play->display.scene);
        shown++;
        play->share = clock_seconds() < deadline ? play->share - 1 : lesser(play->share - 1, 1);
    }
    smooth(&screen->achieved_speed, (shown + play->share) * STEP_SECONDS / seconds, seconds);
}

/* A paused picture comes to rest on a whole step. */
static void hold_world(Play *play, double seconds) {
    for (; play->display.screen.steps_wanted > 0; play->display.screen.steps_wanted--) {
        scene_step_world(play->display.scene);
        play->share = 0;
    }
    play->share = lesser(play->share + seconds / STEP_SECONDS, 1);
}

static void save_picture(Play *play) {
    char stamp[sizeof "byway-20000101-000000"];
    char path[sizeof stamp + sizeof "-2147483647.png"];
    struct tm local;
    strftime(stamp, sizeof stamp, "byway-%Y%m%d-%H%M%S", localtime_r(&(time_t){time(NULL)}, &local));
    snprintf(path, sizeof path, "%s.png", stamp);
    for (int number = 2; access(path, F_OK) == 0; number++)
        snprintf(path, sizeof path, "%s-%d.png", stamp, number);
    Error error;
    if (display_save(&play->display, play->share, path, &error))
        announce(play, "Saved", path);
    else
        announce(play, "No picture:", error.message);
    play->display.screen.picture_wanted = false;
}

static bool show_frame(Play *play, double painting_budget, Error *error) {
    double began = clock_seconds();
    if (!display_draw(&play->display, (SceneMoment){play->share, painting_budget}, error))
        return false;
    renderer_present(play->display.screen.renderer);
    window_swap(play->display.window);
    play->drawing_seconds = lesser(clock_seconds() - began, LONGEST_FRAME);
    return true;
}

static bool play_frame(Play *play, double seconds, Error *error) {
    Screen *screen = &play->display.screen;
    take_input(play);
    reload_if_saved(play);
    screen_update(screen, play->scripts, lesser(seconds, LONGEST_FRAME));
    if (screen->paused)
        hold_world(play, seconds);
    else
        run_world(play, seconds);
    if (screen->picture_wanted)
        save_picture(play);
    refresh_messages(play);
    return show_frame(play, PAINTING_BUDGET, error);
}

static bool play_until_quit(Play *play, Error *error) {
    Screen *screen = &play->display.screen;
    for (int i = 0; renderer_shader_path(screen->renderer, i); i++)
        watcher_add(play->watcher, renderer_shader_path(screen->renderer, i));
    take_input(play);
    bool sound = show_frame(play, INFINITY, error);
    double seconds = SHORTEST_FRAME;
    while (sound && !screen->quit_wanted) {
        double began = clock_seconds();
        sound = play_frame(play, seconds, error);
        double busy = clock_seconds() - began;
        bool idle = screen->paused && began > play->last_input + IDLE_AFTER;
        clock_sleep(greater((idle ? IDLE_FRAME : SHORTEST_FRAME) - busy, 0));
        seconds = clock_seconds() - began;
        smooth(&screen->frame_seconds, busy, seconds);
    }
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
    fflush(stdout);
    if (status == EXIT_SUCCESS)
        fprintf(stderr, "byway: its picture is in %s\n", path);
    return status;
}

int command_play(const Options *options, const char *root) {
    if (!window_display_exists())
        return play_without_display(options, root);
    Error error;
    Play play = {.scripts = app_open_world(options, root, &error), .share = 1};
    if (!play.scripts)
        return app_fail(&error);
    play.watcher = watcher_create();
    app_watch_scripts(play.watcher, play.scripts);
    bool sound = display_open(&play.display, play.scripts, options, root, &error) && play_until_quit(&play, &error);
    display_close(&play.display);
    watcher_destroy(play.watcher);
    scripts_free(play.scripts);
    return sound ? EXIT_SUCCESS : app_fail(&error);
}
