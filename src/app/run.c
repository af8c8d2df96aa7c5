/* byway run: a world with no window. */
#include "app/app.h"

#include "api/saving.h"
#include "app/filming.h"
#include "app/interrupt.h"
#include "app/taping.h"
#include "app/tracing.h"
#include "base/clock.h"
#include "base/folders.h"
#include "base/replace.h"
#include "sim/tables.h"
#include "traffic/survey.h"

#define LONGEST_NAP 0.05 /* s */

typedef struct {
    const Options *options;
    Scripts *scripts;
    Tracing tracing;
    Draft *tape;
    const char *root;
    Filming *filming;
    Taping *taping;
    Watcher *watcher;
    Effort effort;
} Run;

static bool make_folders(const Options *options, Error *error) {
    const char *folders[] = {options->stats, options->frames, options->output};
    for (int i = 0; i < COUNT_OF(folders); i++)
        if (folders[i] && !folder_make(folders[i], error))
            return false;
    return true;
}

/* So that a long run does not end by finding that it cannot write its results. A file may lie in one of the folders. */
static bool check_outputs(const Options *options, const char *root, Error *error) {
    bool draws = options->screenshot || options->gif || options->frames;
    if ((draws && !display_is_possible(root, error)) || !make_folders(options, error))
        return false;
    const char *files[] = {options->save, options->screenshot, options->gif, options->sound};
    for (int i = 0; i < COUNT_OF(files); i++)
        if (files[i] && !replace_is_possible(files[i], error))
            return false;
    return !options->stats || tables_prepare(options->stats, error);
}

static void begin_survey(const Run *run) {
    const Options *options = run->options;
    const Traffic *traffic = scripts_world(run->scripts)->traffic;
    bool goes_on = traffic->steps > 0 && traffic->survey->running && options->warmup == 0 &&
                   traffic->survey->interval == options->interval;
    if (options->stats && !goes_on)
        survey_begin(traffic->survey, traffic_time(traffic) + options->warmup, options->interval);
}

/* Files that are saved together bring one reload. */
static void reload_if_due(Run *run) {
    const char *path = run->watcher ? watcher_next_change(run->watcher, clock_seconds()) : NULL;
    if (!path && !scripts_reload_wanted(run->scripts))
        return;
    if (path)
        watcher_skip_changes(run->watcher);
    Error error;
    if (!scripts_reload(run->scripts, &error))
        fprintf(stderr, "byway: %s (the old scripts run on)\n%s", error.message, scripts_traceback(run->scripts));
    else if (path)
        fprintf(stderr, "Reloaded %s\n", path);
    if (run->watcher)
        app_watch_scripts(run->watcher, run->scripts);
}

/* In short naps, so that a slow run still reloads at once. */
static void wait_until(Run *run, double time) {
    while (clock_seconds() < time && !interrupt_is_waiting()) {
        clock_sleep(clamp(time - clock_seconds(), 0, LONGEST_NAP));
        reload_if_due(run);
    }
}

static bool record_step(Run *run, Error *error) {
    if (run->taping)
        taping_hear(run->taping);
    return (!run->tape || draft_is_sound(run->tape, error)) && (!run->filming || filming_see(run->filming, error)) &&
           tracing_add(&run->tracing, scripts_world(run->scripts), error);
}

/* It waits before each step, for a reload after the last would leave its half-done work in the hash and the save. */
static bool step_all(Run *run, Error *error) {
    const Options *options = run->options;
    World *world = scripts_world(run->scripts);
    double began = clock_seconds();
    for (long step = 0; step < steps_in(options->seconds) && !interrupt_is_waiting(); step++) {
        if (options->pace > 0)
            wait_until(run, began + (double)(step + 1) * STEP_SECONDS / options->pace);
        reload_if_due(run);
        double before = clock_seconds();
        long updates = world->traffic->totals.vehicle_updates;
        world_step(world);
        run->effort.wall_seconds += clock_seconds() - before;
        run->effort.vehicle_updates += world->traffic->totals.vehicle_updates - updates;
        if (!record_step(run, error))
            return false;
    }
    return !interrupt_is_waiting() || error_set(error, "interrupted");
}

static bool step_and_film(Run *run, Error *error) {
    if (!run->options->gif && !run->options->frames)
        return step_all(run, error);
    run->filming = filming_begin(run->scripts, run->options, run->root, steps_in(run->options->seconds), error);
    if (!run->filming)
        return false;
    if (filming_see(run->filming, error) && step_all(run, error))
        return filming_finish(run->filming, error);
    filming_abandon(run->filming);
    return false;
}

static bool step_and_tape(Run *run, Error *error) {
    if (!run->options->sound)
        return step_and_film(run, error);
    run->tape = draft_open(run->options->sound, error);
    if (!run->tape)
        return false;
    Taping taping = taping_begin(run->scripts, run->options, steps_in(run->options->seconds), draft_file(run->tape));
    run->taping = &taping;
    bool sound = step_and_film(run, error);
    run->taping = NULL;
    taping_end(&taping);
    if (sound)
        return draft_keep(run->tape, KEEP_SURELY, error);
    draft_discard(run->tape);
    return false;
}

static bool step_and_trace(Run *run, Error *error) {
    if (tracing_begin(&run->tracing, run->options, scripts_world(run->scripts), error) && step_and_tape(run, error))
        return tracing_finish(&run->tracing, error);
    tracing_abandon(&run->tracing);
    return false;
}

static bool take_screenshot(const Run *run, Error *error) {
    Display display;
    bool saved = display_open(&display, run->scripts, run->options, run->root, error) &&
                 display_save(&display, run->options->screenshot, error);
    display_close(&display);
    return saved;
}

static bool write_results(const Run *run, Error *error) {
    const Options *options = run->options;
    if (options->save && !scripts_save(run->scripts, options->save, error))
        return false;
    if (options->screenshot && !take_screenshot(run, error))
        return false;
    summary_print(tracing_takes_output(options) ? stderr : stdout, run->scripts, run->effort, options->json);
    return (!options->stats || tables_write(scripts_world(run->scripts), options->stats, error)) &&
           app_flush_results(error);
}

static bool run_world(Run *run, Error *error) {
    if (!check_outputs(run->options, run->root, error))
        return false;
    begin_survey(run);
    interrupt_defer(true);
    if (!step_and_trace(run, error))
        return false;
    /* What is left is short, and stopping within it would leave the outputs of two runs side by side. */
    return write_results(run, error);
}

int command_run(const Options *options, const char *root) {
    Error error;
    Run run = {.options = options, .root = root, .scripts = app_open_world(options, root, &error)};
    if (!run.scripts)
        return app_fail(&error);
    if (options->watch) {
        run.watcher = watcher_create();
        app_watch_scripts(run.watcher, run.scripts);
    }
    bool is_done = run_world(&run, &error);
    bool sound = is_done && scripts_error_count(run.scripts) == 0;
    if (run.watcher)
        watcher_destroy(run.watcher);
    scripts_free(run.scripts);
    if (!is_done) {
        interrupt_defer(false);
        return app_fail(&error);
    }
    return sound ? EXIT_SUCCESS : EXIT_FAILURE;
}
