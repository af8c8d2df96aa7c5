/* Reloading scripts and shaders as they are saved, and telling the player how that and other things went. */
#include "app/play.h"

#include "base/clock.h"

#include <stdarg.h>

#define NOTICE_SECONDS 2.5
#define SECONDS_PER_LETTER 0.04

void play_announce(Play *play, const char *format, ...) {
    char *notice = play->display.screen.notice.message;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(notice, ERROR_LENGTH, format, arguments);
    va_end(arguments);
    play->notice_ends = clock_seconds() + NOTICE_SECONDS + SECONDS_PER_LETTER * (double)strlen(notice);
    fprintf(stderr, "%s\n", notice);
}

static bool is_shader(const Renderer *renderer, const char *path) {
    for (int i = 0; renderer_shader_path(renderer, i); i++)
        if (strcmp(renderer_shader_path(renderer, i), path) == 0)
            return true;
    return false;
}

static void show_failure(Play *play, const char *message) {
    error_set(&play->script_problem, "%s\n%s", message, scripts_traceback(play->scripts));
}

bool play_reload(Play *play) {
    Error error;
    bool sound = scripts_reload(play->scripts, &error);
    play->script_problem = (Error){0};
    if (!sound) {
        show_failure(play, error.message);
        fprintf(stderr, "byway: %s", play->script_problem.message);
    }
    app_watch_scripts(play->watcher, play->scripts);
    return sound;
}

static bool reload_shaders(Play *play) {
    play->shader_problem = (Error){0};
    bool sound = renderer_reload_shaders(play->display.screen.renderer, &play->shader_problem);
    if (!sound)
        app_fail(&play->shader_problem);
    return sound;
}

void play_reload_if_needed(Play *play) {
    const char *path = watcher_next_change(play->watcher, clock_seconds());
    if (!path && !scripts_reload_wanted(play->scripts))
        return;
    bool shader = path && is_shader(play->display.screen.renderer, path);
    if (path && !shader)
        watcher_skip_changes(play->watcher);
    if ((shader ? reload_shaders(play) : play_reload(play)) && path)
        play_announce(play, "Reloaded %s", path);
}

void play_refresh_messages(Play *play) {
    Screen *screen = &play->display.screen;
    if (scripts_error_count(play->scripts) > play->errors_seen && !play->script_problem.message[0])
        show_failure(play, scripts_last_error(play->scripts));
    play->errors_seen = scripts_error_count(play->scripts);
    screen->problem = play->script_problem.message[0] ? play->script_problem : play->shader_problem;
    if (clock_seconds() > play->notice_ends)
        screen->notice.message[0] = '\0';
}
