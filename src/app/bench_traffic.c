/* How fast the traffic runs, with no window: several runs of one world, and where the time of the middle one went. */
#include "app/app.h"
#include "app/bench.h"
#include "base/clock.h"

#include <sys/resource.h>

#define NANOSECONDS 1e9
#define KILOBYTES_PER_MEGABYTE 1024.0
#define LEAST_SHARE 0.005 /* of a step, below which a system is not listed */

enum { MOST_SYSTEMS = 64 };

typedef struct {
    double seconds, updates;
    const char *names[MOST_SYSTEMS];
    double system_seconds[MOST_SYSTEMS];
} Lap;

static void print_obstacles(const Scripts *scripts) {
    Compilation report;
    for (int i = 0; scripts_compilation(scripts, i, &report); i++)
        if (report.obstacle)
            fprintf(stderr, "The %s of '%s' is not compiled: %s\n", report.callback, report.kind, report.obstacle);
}

static bool run_lap(const Bench *bench, Lap *lap, bool reports, Error *error) {
    Scripts *scripts = app_open_world(bench->options, bench->root, error);
    if (!scripts)
        return false;
    World *world = scripts_world(scripts);
    world_start(world);
    world->schedule.clock = clock_seconds;
    long updates_before = world->traffic->totals.vehicle_updates;
    double start = clock_seconds();
    for (long step = 0; step < steps_in(bench->options->seconds); step++)
        world_step(world);
    *lap = (Lap){.seconds = clock_seconds() - start,
                 .updates = (double)(world->traffic->totals.vehicle_updates - updates_before)};
    for (int i = 0; i < world->schedule.systems.count && i < MOST_SYSTEMS; i++) {
        lap->names[i] = world->schedule.systems.items[i].name;
        lap->system_seconds[i] = world->schedule.seconds.items[i];
    }
    if (reports)
        print_obstacles(scripts);
    bool sound = scripts_error_count(scripts) == 0 || error_set(error, "a script failed");
    scripts_free(scripts);
    return sound && (lap->updates > 0 || error_set(error, "no vehicle drove in those seconds"));
}

static int compare_quickest_first(const void *first, const void *second) {
    double difference = ((const Lap *)first)->seconds - ((const Lap *)second)->seconds;
    return (difference > 0) - (difference < 0);
}

static void print_systems(Bench *bench, const Lap *lap) {
    for (int i = 0; i < MOST_SYSTEMS; i++) {
        if (lap->system_seconds[i] < LEAST_SHARE * lap->seconds)
            continue;
        Error key;
        Error label;
        error_set(&key, "traffic_%s_ns", lap->names[i]);
        for (char *space = strchr(key.message, ' '); space; space = strchr(space, ' '))
            *space = '_';
        error_set(&label, "  of that, %s", lap->names[i]);
        bench_print(bench, key.message, label.message, round(NANOSECONDS * lap->system_seconds[i] / lap->updates),
                    "ns");
    }
}

static void print_laps(Bench *bench, Lap *laps, int runs) {
    qsort(laps, (size_t)runs, sizeof *laps, compare_quickest_first);
    const Lap *median = &laps[runs / 2];
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    bench_print(bench, "traffic_updates_per_second", "Vehicle updates a second, in the median run",
                round(median->updates / median->seconds), "");
    bench_print(bench, "traffic_spread_percent", "Slowest run less quickest",
                round(100 * (laps[runs - 1].seconds - laps[0].seconds) / median->seconds), "%");
    bench_print(bench, "traffic_update_ns", "One update", round(NANOSECONDS * median->seconds / median->updates), "ns");
    print_systems(bench, median);
    bench_print(bench, "traffic_peak_mb", "Peak memory", round((double)usage.ru_maxrss / KILOBYTES_PER_MEGABYTE), "MB");
}

bool bench_traffic(Bench *bench, Error *error) {
    int runs = (int)bench->options->runs;
    Lap *laps = NEW_MANY(Lap, runs);
    bool sound = true;
    for (int i = 0; i < runs && sound; i++)
        sound = run_lap(bench, &laps[i], i == 0, error);
    if (sound)
        print_laps(bench, laps, runs);
    free(laps);
    return sound;
}
