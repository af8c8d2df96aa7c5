/* Makes a sweep's runs, each in a process of its own, or gathers those of its shards. */
#include "app/sweep.h"

#include "app/app.h"
#include "app/interrupt.h"
#include "base/threads.h"

#include <errno.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    const Options *options;
    const char *root;
    Plan plan;
    RunResult *results; /* by run */
    int running, failed;
} Sweeping;

/* Takes those that the folder has. Returns how many are still missing. */
static int read_results(Sweeping *sweep, const char *folder) {
    int missing = 0;
    for (int run = 0; run < plan_run_count(&sweep->plan); run++)
        missing += !sweep->results[run].hash[0] && !result_read(&sweep->results[run], folder, run);
    return missing;
}

_Noreturn static void be_worker(const Sweeping *sweep, int run, SweepTask task) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    Error error;
    if (sweep_run(&sweep->plan, run, task, sweep->options, sweep->root, &error))
        _exit(EXIT_SUCCESS);
    Error design;
    plan_describe(&sweep->plan, run % sweep->plan.design_count, &design);
    error_prefix(&error, "%s, seed %ld", design.message, sweep->plan.first_seed + run / sweep->plan.design_count);
    _exit(app_fail(&error));
}

static void await_worker(Sweeping *sweep) {
    int status = 0;
    while (wait(&status) < 0 && errno == EINTR)
        continue;
    if (WIFSIGNALED(status))
        fprintf(stderr, "byway: a run was ended by a signal: %s\n", strsignal(WTERMSIG(status)));
    sweep->running--;
    sweep->failed += status != 0;
}

static void show_progress(int run, int count) {
    if (isatty(STDERR_FILENO))
        fprintf(stderr, run < count ? "\rRun %d of %d\033[K" : "\r\033[K", run + 1, count);
}

/* After a failure no more are begun, for the rest would most likely fail alike. */
static bool start_worker(Sweeping *sweep, int run, SweepTask task, Error *error) {
    int jobs = sweep->options->sweep.jobs > 0 ? (int)sweep->options->sweep.jobs : threads_processors();
    if (sweep->running == jobs)
        await_worker(sweep);
    if (sweep->failed > 0)
        return true;
    if (task == SWEEP_SIMULATE)
        show_progress(run, plan_run_count(&sweep->plan));
    pid_t worker = fork();
    if (worker == 0)
        be_worker(sweep, run, task);
    sweep->running += worker > 0;
    return worker > 0 || error_set(error, "cannot start a run: %s", strerror(errno));
}

static void await_workers(Sweeping *sweep) {
    while (sweep->running > 0)
        await_worker(sweep);
}

/* So that a misspelt value is found at once, and before it is written into the folder's plan. */
static bool try_each_value(Sweeping *sweep, Error *error) {
    bool sound = true;
    for (int design = 0; design < sweep->plan.design_count && sound; design++)
        if (plan_changes(&sweep->plan, design) <= 1)
            sound = start_worker(sweep, design, SWEEP_OPEN, error);
    await_workers(sweep);
    return sound && (sweep->failed == 0 || error_set(error, "the sweep has not begun"));
}

static bool make_runs(Sweeping *sweep, const int shard[2], Error *error) {
    int count = plan_run_count(&sweep->plan);
    int end = (int)((long)count * shard[0] / shard[1]);
    bool sound = true;
    for (int run = (int)((long)count * (shard[0] - 1) / shard[1]); run < end && sound; run++)
        if (!sweep->results[run].hash[0])
            sound = start_worker(sweep, run, SWEEP_SIMULATE, error);
    await_workers(sweep);
    show_progress(count, count);
    return sound && (sweep->failed == 0 || error_set(error, "the sweep has stopped; the runs that finished are kept"));
}

static bool run_sweep(Sweeping *sweep, Error *error) {
    const char *folder = sweep->options->sweep.output;
    if (!plan_from_options(&sweep->plan, sweep->options, error) ||
        (!plan_is_in(folder) && !try_each_value(sweep, error)) || !plan_write(&sweep->plan, folder, error))
        return false;
    int count = plan_run_count(&sweep->plan);
    sweep->results = NEW_MANY(RunResult, count);
    int missing = read_results(sweep, folder);
    if (missing < count)
        fprintf(stderr, "%d of %d runs are there already.\n", count - missing, count);
    int shard[2];
    shard_read(sweep->options->sweep.shard, shard);
    if (!make_runs(sweep, shard, error))
        return false;
    if (shard[1] > 1)
        return true;
    if (read_results(sweep, folder) > 0)
        return error_set(error, "some results in %s/runs cannot be read", folder);
    return sweep_report(&sweep->plan, sweep->results, folder, error);
}

static bool gather(Sweeping *sweep, const char *folder, Error *error) {
    Plan other;
    bool sound = plan_read(&other, folder, error) &&
                 (strcmp(other.text, sweep->plan.text) == 0 ||
                  error_set(error, "%s and %s hold different sweeps", sweep->options->operands.items[0], folder));
    plan_free(&other);
    if (sound)
        read_results(sweep, folder);
    return sound;
}

static bool merge_shards(Sweeping *sweep, Error *error) {
    const char *output = sweep->options->sweep.output;
    if (!plan_read(&sweep->plan, sweep->options->operands.items[0], error))
        return false;
    int count = plan_run_count(&sweep->plan);
    sweep->results = NEW_MANY(RunResult, count);
    array_each(folder, &sweep->options->operands)
        if (!gather(sweep, *folder, error))
            return false;
    if (!plan_write(&sweep->plan, output, error))
        return false;
    for (int run = 0; run < count; run++)
        if (sweep->results[run].hash[0] && !result_write(&sweep->results[run], output, run, error))
            return false;
    int missing = read_results(sweep, output);
    if (missing > 0)
        return error_set(error, "%d of %d runs are in no shard; the same sweep with -o %s makes them", missing, count,
                         output);
    return sweep_report(&sweep->plan, sweep->results, output, error);
}

int command_sweep(const Options *options, const char *root) {
    Sweeping sweep = {.options = options, .root = root};
    interrupt_explain("the runs that finished are kept, and the same command goes on from them");
    Error error;
    bool sound = options->sweep.merge ? merge_shards(&sweep, &error) : run_sweep(&sweep, &error);
    plan_free(&sweep.plan);
    free(sweep.results);
    return sound ? EXIT_SUCCESS : app_fail(&error);
}
