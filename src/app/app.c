#include "app/app.h"

#include "api/saving.h"
#include "app/test_file.h"
#include "save/file.h"

#include <errno.h>
#include <unistd.h>

int app_fail(const Error *error) {
    fprintf(stderr, "byway: %s\n", error->message);
    return EXIT_FAILURE;
}

bool app_flush_results(Error *error) {
    if (fflush(stdout) == 0 && !ferror(stdout))
        return true;
    clearerr(stdout);
    return error_set(error, "cannot write to standard output: %s", strerror(errno));
}

static void show_progress(void *context, const char *task, double share) {
    (void)context;
    if (task)
        fprintf(stderr, "\rLoading: %s, %.0f%%\033[K", task, 100 * share);
    else
        fputs("\r\033[K", stderr);
}

static Progress terminal_progress(void) {
    return (Progress){.report = isatty(STDERR_FILENO) ? show_progress : NULL};
}

Scripts *app_open_world(const Options *options, const char *root, Error *error) {
    return app_open_world_telling(options, root, terminal_progress(), error);
}

Scripts *app_open_world_telling(const Options *options, const char *root, Progress progress, Error *error) {
    if (options->test)
        return test_file_open_moment(options, root, error);
    ScriptsDef def = {.root = root,
                      .interprets = options->interprets,
                      .replaces_demand = options->vehicles >= 0,
                      .mods = options->mods.items,
                      .mod_count = options->mods.count,
                      .installed = true,
                      .safe = options->safe,
                      .output = options->output,
                      .typed = options->settings.items,
                      .typed_count = options->settings.count - options->untyped,
                      .settings = options->settings.items,
                      .setting_count = options->settings.count,
                      .seed = (uint64_t)options->seed,
                      .progress = progress};
    const char *world = options_world(options);
    bool is_save = !scripts_bundle_world(root, world) && save_file_is_one(world);
    Scripts *scripts = is_save ? scripts_resume(&def, world, error) : scripts_create(&def, error);
    if (!scripts)
        return NULL;
    if (is_save && options->reseeds)
        scripts_reseed(scripts, def.seed);
    if ((!is_save && !scripts_open(scripts, world, error)) ||
        (options->vehicles >= 0 && !scripts_keep_vehicles(scripts, (int)options->vehicles, options->mix, error))) {
        scripts_free(scripts);
        return NULL;
    }
    world_start(scripts_world(scripts));
    for (long step = 0; step < steps_in(options->at); step++)
        world_step(scripts_world(scripts));
    scripts_set_progress(scripts, terminal_progress());
    return scripts;
}

void app_watch_scripts(Watcher *watcher, const Scripts *scripts) {
    for (int i = 0; scripts_file(scripts, i); i++)
        watcher_add(watcher, scripts_file(scripts, i));
}
