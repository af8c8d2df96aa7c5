/* byway run: a world with no window. */
#include "app/app.h"

#include "api/saving.h"
#include "app/filming.h"
#include "app/taping.h"
#include "base/clock.h"
#include "base/replace.h"
#include "sim/tables.h"
#include "sim/trace.h"
#include "traffic/survey.h"

#include <errno.h>

#define LONGEST_NAP 0.05 /* s */

typedef struct {
    const Options *options;
    Scripts *scripts;
    FILE *trace;
    const char *root;
    Filming *filming;
    Taping *taping;
    Watcher *watcher;
    Effort effort;
} Run;

static bool traces_to_output(const Options *options) {
    return options->trace && strcmp(options->trace, "-") == 0;
}

static bool trace_failed(const Run *run, Error *error) {
    const char *name = traces_to_output(run->options) ? "the trace" : run->options->trace;
    return error_set(error, "cannot write %s: %s", name, strerror(errno));
}

static bool open_outputs(Run *run, Error *error) {
    const Options *options = run->options;
    if (options->save && !replace_is_possible(options->save, error))
        return false;
    if (options->stats && !tables_prepare(options->stats, error))
        return false;
    const Traffic *traffic = scripts_world(run->scripts)->traffic;
    bool goes_on = traffic->steps > 0 && traffic->survey->running && options->warmup == 0 &&
                   traffic->survey->interval == options->interval;
    if (options->stats && !goes_on)
        survey_begin(traffic->survey, traffic_time(traffic) + options->warmup, options->interval);
    if (!options->trace)
        return true;
    run->trace = traces_to_output(options) ? stdout : fopen(options->trace, "w");
    if (!run->trace)
        return trace_failed(run, error);
    trace_write_header(run->trace);
    trace_write_step(run->trace, scripts_world(run->scripts));
    return true;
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
    while (clock_seconds() < time) {
        clock_sleep(clamp(time - clock_seconds(), 0, LONGEST_NAP));
        reload_if_due(run);
    }
}

static bool step_all(Run *run, Error *error) {
    const Options *options = run->options;
    World *world = scripts_world(run->scripts);
    double began = clock_seconds();
    for (long step = 0; step < steps_in(options->seconds); step++) {
        reload_if_due(run);
        double before = clock_seconds();
        long updates = world->traffic->totals.vehicle_updates;
        world_step(world);
        run->effort.wall_seconds += clock_seconds() - before;
        run->effort.vehicle_updates += world->traffic->totals.vehicle_updates - updates;
        if (run->filming && !filming_see(run->filming, error))
            return false;
        if (run->taping)
            taping_hear(run->taping);
        if (run->trace)
            trace_write_step(run->trace, world);
        if (run->trace && options->pace > 0)
            fflush(run->trace);
        if (run->trace && ferror(run->trace))
            return trace_failed(run, error);
        if (options->pace > 0)
            wait_until(run, began + (double)(step + 1) * STEP_SECONDS / options->pace);
    }
    return !run->trace || fflush(run->trace) == 0 || trace_failed(run, error);
}

static bool step_and_film(Run *run, const char *root, Error *error) {
    if (!run->options->gif && !run->options->frames)
        return step_all(run, error);
    run->filming = filming_begin(run->scripts, run->options, root, steps_in(run->options->seconds), error);
    if (!run->filming)
        return false;
    bool sound = filming_see(run->filming, error) && step_all(run, error);
    return filming_finish(run->filming, sound ? error : NULL) && sound;
}

static bool step_and_tape(void *context, FILE *file, Error *error) {
    Run *run = context;
    Taping taping = taping_begin(run->scripts, run->options, steps_in(run->options->seconds), file);
    run->taping = &taping;
    bool sound = step_and_film(run, run->root, error);
    run->taping = NULL;
    taping_end(&taping);
    return sound;
}

static bool step_and_record(Run *run, Error *error) {
    const char *path = run->options->sound;
    return path ? replace_file_by(path, step_and_tape, run, error) : step_and_film(run, run->root, error);
}

static bool take_screenshot(const Run *run, const char *root, Error *error) {
    Display display;
    bool saved = display_open(&display, run->scripts, run->options, root, error) &&
                 display_save(&display, run->options->screenshot, error);
    display_close(&display);
    return saved;
}

static bool write_results(const Run *run, const char *root, Error *error) {
    const Options *options = run->options;
    if (options->save && !scripts_save(run->scripts, options->save, error))
        return false;
    if (options->screenshot && !take_screenshot(run, root, error))
        return false;
    summary_print(traces_to_output(options) ? stderr : stdout, run->scripts, run->effort, options->json);
    return !options->stats || tables_write(scripts_world(run->scripts), options->stats, error);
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
    bool sound = open_outputs(&run, &error) && step_and_record(&run, &error) && write_results(&run, root, &error);
    if (!sound)
        app_fail(&error);
    sound = sound && scripts_error_count(run.scripts) == 0;
    if (run.trace && run.trace != stdout)
        fclose(run.trace);
    if (run.watcher)
        watcher_destroy(run.watcher);
    scripts_free(run.scripts);
    return sound ? EXIT_SUCCESS : EXIT_FAILURE;
}
