/* One run of a sweep, and the file that keeps its result. */
#include "app/app.h"
#include "app/sweep.h"
#include "base/folders.h"
#include "base/replace.h"
#include "base/text_file.h"
#include "traffic/demand.h"
#include "traffic/survey.h"

#include <inttypes.h>

static bool parse_result(RunResult *result, char *line) {
    if (strspn(line, "0123456789abcdef") != HASH_DIGITS)
        return false;
    memcpy(result->hash, line, HASH_DIGITS);
    char *at = line + HASH_DIGITS;
    for (int i = 0; i < MEASURE_COUNT; i++) {
        const char *start = at;
        result->measures[i] = strtod(start, &at);
        if (at == start || !isfinite(result->measures[i]))
            return false;
    }
    return *at == '\n';
}

bool result_read(RunResult *result, const char *folder, int run) {
    char path[PATH_MAX];
    path_compose(path, "%s/runs/%d.txt", folder, run + 1);
    TextFile file;
    RunResult found = {0};
    bool is_whole = text_file_read(&file, path, 1, NULL) && parse_result(&found, file.text);
    free(file.text);
    if (is_whole)
        *result = found;
    return is_whole;
}

static bool put_result(void *context, FILE *file, Error *error) {
    (void)error;
    const RunResult *result = context;
    fputs(result->hash, file);
    for (int i = 0; i < MEASURE_COUNT; i++)
        fprintf(file, " %.17g", result->measures[i]);
    fputc('\n', file);
    return true;
}

bool result_write(const RunResult *result, const char *folder, int run, Error *error) {
    char path[PATH_MAX];
    path_compose(path, "%s/runs/%d.txt", folder, run + 1);
    return replace_file_by(path, put_result, (void *)result, error);
}

static RunResult measure(World *world, const TrafficTotals *before) {
    TripMeans means = survey_trip_means(world->traffic);
    const TrafficTotals *totals = &world->traffic->totals;
    double driving = STEP_SECONDS * (double)(totals->vehicle_updates - before->vehicle_updates);
    RunResult result = {.measures = {[MEASURE_DELAY] = means.delay,
                                     [MEASURE_TRIPS] = means.per_hour,
                                     [MEASURE_SPEED] = (totals->distance - before->distance) / greater(driving, 1),
                                     [MEASURE_LONGEST_WAIT] = totals->longest_wait,
                                     [MEASURE_REMOVED] = (double)totals->removed,
                                     [MEASURE_COLLISIONS] = (double)totals->collisions}};
    snprintf(result.hash, sizeof result.hash, "%016" PRIx64, world_hash(world));
    return result;
}

static RunResult simulate(World *world, const Options *options) {
    survey_begin(world->traffic->survey, world_time(world) + options->warmup, options->seconds + 1);
    for (long step = 0; step < steps_in(options->warmup); step++)
        world_step(world);
    TrafficTotals before = world->traffic->totals;
    for (long step = steps_in(options->warmup); step < steps_in(options->seconds); step++)
        world_step(world);
    return measure(world, &before);
}

static bool take_value(Options *own, const char *name, const char *value, TextArray *settings, Error *error) {
    if (strcmp(name, "vehicles") != 0) {
        size_t size = strlen(name) + strlen(value) + sizeof "=";
        array_push(settings, NEW_MANY(char, size));
        snprintf(array_last(settings), size, "%s=%s", name, value);
        array_push(&own->settings, array_last(settings));
        return true;
    }
    char *end;
    own->vehicles = (double)strtol(value, &end, 10);
    return (!*end && own->vehicles >= 0 && own->vehicles <= MOST_VEHICLES) ||
           error_set(error, "vehicles must be a whole number from 0 to %d, not '%s'", MOST_VEHICLES, value);
}

static bool simulate_and_keep(Scripts *scripts, int run, const Options *options, Error *error) {
    RunResult result = simulate(scripts_world(scripts), options);
    if (scripts_error_count(scripts) > 0)
        return error_set(error, "a script failed");
    return result_write(&result, options->sweep.output, run, error);
}

bool sweep_run(const Plan *plan, int run, SweepTask task, const Options *options, const char *root, Error *error) {
    int design = run % plan->design_count;
    long seed = plan->first_seed + run / plan->design_count;
    const char *world = plan_value(plan, design, 0);
    Options own = *options;
    own.operands = (Words){&world, 1, 1};
    own.seed = (double)seed;
    own.reseeds = true;
    own.settings = (Words){0};
    array_each(setting, &options->settings)
        array_push(&own.settings, *setting);
    TextArray settings = {0};
    bool sound = true;
    for (int factor = 1; factor < plan->factors.count && sound; factor++)
        sound = take_value(&own, plan->factors.items[factor].name, plan_value(plan, design, factor), &settings, error);
    Scripts *scripts = sound ? app_open_world_telling(&own, root, (Progress){0}, error) : NULL;
    if (scripts) {
        sound = task == SWEEP_OPEN || simulate_and_keep(scripts, run, &own, error);
        scripts_free(scripts);
    }
    array_free(&own.settings);
    texts_free(&settings);
    return scripts && sound;
}
