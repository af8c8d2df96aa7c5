/* Opening another world, or adding a mod, in a window that is open. */
#include "app/play.h"

#include "api/saving.h"
#include "base/clock.h"
#include "base/folders.h"

#define PROGRESS_PERIOD 0.1 /* s between frames while a world opens, at the least */
#define FRAMES_SHARE 0.1    /* of that time that they may take */

/* The parts of opening a map, and about where each ends. One with no task follows the one before it. */
static const struct {
    const char *task, *words;
    double ends;
} STAGES[] = {{"reading", "reading the file", 0.05},      {NULL, "laying out streets", 0.18},
              {"junctions", "measuring junctions", 0.25}, {"turns", "laying out turns", 0.35},
              {"zones", "finding where ways cross", 0.7}, {NULL, "finding routes", 1}};

/* A world that is being opened, behind the one on show. */
typedef struct {
    Play *play;
    const char *name;
    int stage; /* the furthest so far; -1 before any */
    double next_frame;
} Loading;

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
        stepper_free(play->pace.stepper);
        session_end(play->session);
        scripts_free(play->scripts);
        watcher_destroy(play->watcher);
        opening_free(&play->opening);
    }
    play->scripts = scripts;
    play->pace = (Pace){.stepper = stepper_create(scripts)};
    scripts_set_mixer(scripts, play->speaker ? play->mixer : NULL);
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

static int stage_of(const char *task, int before) {
    if (!task)
        return before >= 0 && STAGES[before].task && !STAGES[before + 1].task ? before + 1 : before;
    for (int stage = before + 1; stage < COUNT_OF(STAGES); stage++)
        if (STAGES[stage].task && strcmp(STAGES[stage].task, task) == 0)
            return stage;
    return before;
}

static void show_progress(void *context, const char *task, double share) {
    Loading *loading = context;
    int stage = stage_of(task, loading->stage);
    bool is_new = stage != loading->stage;
    loading->stage = stage;
    if (stage < 0 || (clock_seconds() < loading->next_frame && !(is_new && !task)))
        return;
    Screen *screen = &loading->play->display.screen;
    double begins = stage > 0 ? STAGES[stage - 1].ends : 0;
    bool is_measured = task && STAGES[stage].task && strcmp(task, STAGES[stage].task) == 0;
    screen->progress = greater(screen->progress, begins + (is_measured ? share : 0) * (STAGES[stage].ends - begins));
    error_set(&screen->notice, "Opening %s: %s…", loading->name, STAGES[stage].words);
    window_answer(screen->window);
    play_show_frame(loading->play, 0, NULL);
    loading->next_frame = clock_seconds() + greater(PROGRESS_PERIOD, loading->play->drawing_seconds / FRAMES_SHARE);
}

/* A world that will not open leaves the old one running. */
static void open_world(Play *play, Opening opening, bool is_restart) {
    const char *world = options_world(&opening.options);
    Screen *screen = &play->display.screen;
    const char *file = strrchr(world, '/') ? strrchr(world, '/') + 1 : world;
    Loading loading = {play, is_the_users_file(play, world) ? file : "the world", .stage = -1};
    error_set(&screen->notice, "Opening %s…", loading.name);
    play_show_frame(play, 0, NULL);
    loading.next_frame = clock_seconds() + PROGRESS_PERIOD;
    Error error;
    Scripts *scripts =
        app_open_world_telling(&opening.options, play->root, (Progress){show_progress, &loading}, &error);
    screen->progress = 0;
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
