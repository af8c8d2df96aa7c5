/* Opening another world, or adding a mod, in a window that is open. */
#include "app/play.h"

#include "api/saving.h"
#include "base/folders.h"

static void copy_words(Words *to, const Words *from) {
    *to = (Words){0};
    array_each(word, from)
        array_push(to, *word);
}

static const char *keep(Opening *opening, const char *text) {
    array_push(&opening->texts, memory_copy_text(text));
    return array_last(&opening->texts);
}

static void keep_words(Opening *opening, Words *words) {
    array_each(word, words)
        *word = keep(opening, *word);
}

Opening opening_create(const Options *options) {
    Opening opening = {.options = *options};
    Words *lists[] = {&opening.options.operands, &opening.options.mods, &opening.options.settings};
    for (int i = 0; i < COUNT_OF(lists); i++) {
        Words given = *lists[i];
        copy_words(lists[i], &given);
        keep_words(&opening, lists[i]);
    }
    return opening;
}

void opening_free(Opening *opening) {
    options_free(&opening->options);
    array_each(text, &opening->texts)
        free(*text);
    array_free(&opening->texts);
}

/* Only the mods and the seed carry over: the rest of the command line was about the first world. */
static Opening opening_of_another(const Play *play, const char *world) {
    Opening opening = opening_create(&play->opening.options);
    Options *options = &opening.options;
    array_clear(&options->operands);
    array_push(&options->operands, keep(&opening, world));
    array_clear(&options->settings);
    options->untyped = 0;
    options->vehicles = -1;
    options->test = NULL;
    options->at = 0;
    options->view[2] = 0;
    return opening;
}

static Opening opening_of_the_same(const Play *play) {
    Opening opening = opening_create(&play->opening.options);
    Options *options = &opening.options;
    int typed = options->settings.count - options->untyped;
    options->settings.count = typed;
    for (int i = typed; scripts_setting(play->scripts, i); i++)
        array_push(&options->settings, keep(&opening, scripts_setting(play->scripts, i)));
    options->untyped = options->settings.count - typed;
    return opening;
}

static bool is_the_users_file(const Play *play, const char *world) {
    char stock[PATH_MAX];
    path_compose(stock, "%s/scripts", play->root);
    return strpbrk(world, "/.") && !folder_holds(stock, world);
}

void play_take_world(Play *play, Scripts *scripts, const Opening *opening) {
    Screen *screen = &play->display.screen;
    screen_forget_world(screen);
    if (play->scripts) {
        display_rebind(&play->display, scripts);
        session_end(play->session);
        scripts_free(play->scripts);
        watcher_destroy(play->watcher);
        opening_free(&play->opening);
    }
    play->scripts = scripts;
    play->opening = *opening;
    bool is_save = scripts_save_path(scripts);
    play->session = session_begin(scripts);
    play->save_path[0] = '\0';
    play->watcher = watcher_create();
    play->errors_seen = 0;
    play->script_problem = (Error){0};
    app_watch_scripts(play->watcher, scripts);
    for (int i = 0; renderer_shader_path(screen->renderer, i); i++)
        watcher_add(play->watcher, renderer_shader_path(screen->renderer, i));
    if (!is_save && is_the_users_file(play, options_world(&opening->options)) && !opening->options.test)
        screen_note_recent(screen, options_world(&opening->options));
}

/* A world that will not open leaves the old one running. */
static void open_world(Play *play, Opening opening, bool is_restart) {
    const char *world = options_world(&opening.options);
    Screen *screen = &play->display.screen;
    error_set(&screen->notice, "Opening %s…", is_the_users_file(play, world) ? world : "the world");
    play_show_frame(play, 0, NULL);
    Error error;
    Scripts *scripts = app_open_world(&opening.options, play->root, &error);
    if (!scripts) {
        play_announce(play, "Not opened: %s", error.message);
        opening_free(&opening);
        return;
    }
    if (is_restart)
        screen_copy_memory(scripts, play->scripts);
    play_take_world(play, scripts, &opening);
    if (!is_restart) {
        display_aim(&play->display, &opening.options);
        screen->paused = false;
        screen->speed = screen->achieved_speed = 1;
    }
    screen->notice = (Error){0};
    play_show_frame(play, INFINITY, NULL);
}

static void add_mod(Play *play, char *path) {
    for (size_t length = strlen(path); length > 1 && path[length - 1] == '/'; length--)
        path[length - 1] = '\0';
    int errors = scripts_error_count(play->scripts);
    scripts_add_mod(play->scripts, path);
    if (play_reload(play) && scripts_error_count(play->scripts) == errors) {
        array_push(&play->opening.options.mods, keep(&play->opening, path));
        play_announce(play, "Added the mod %s", path);
    }
}

void play_follow_requests(Play *play) {
    ScreenRequests *requests = &play->display.screen.requests;
    if (requests->mod[0])
        add_mod(play, requests->mod);
    if (requests->world[0])
        open_world(play, opening_of_another(play, requests->world), false);
    else if (requests->restart)
        open_world(play, opening_of_the_same(play), true);
    requests->mod[0] = '\0';
    requests->world[0] = '\0';
    requests->restart = false;
}
