#include "app/bench.h"

#include "app/app.h"

#include <time.h>

#define WARM_UP_SECONDS 20.0

enum { USUAL_VEHICLES = 5000 };

static const struct {
    const char *name;
    bool (*run)(Bench *bench, Error *error);
    bool needs_world;
} BENCHMARKS[] = {
    {"traffic", bench_traffic, false},     {"frame", bench_frames, true}, {"edit", bench_edits, true},
    {"vectorize", bench_vectorize, false}, {"birds", bench_birds, false}, {"fluid", bench_fluid, false},
};

double bench_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void bench_print(Bench *bench, const char *key, const char *label, double value, const char *unit) {
    int decimals = value == floor(value) ? 0 : 2;
    if (bench->options->json)
        printf("%s\"%s\":%.*f", bench->figures ? "," : "{", key, decimals, value);
    else
        printf("%-54s %9.*f%s%s\n", label, decimals, value, unit[0] ? " " : "", unit);
    bench->figures++;
}

void bench_print_timings(Bench *bench, const char *key, const char *label, Timings *timings) {
    static const struct {
        const char *key, *label;
        double share;
    } RANKS[] = {{"median", "median", 0.5}, {"99", "99th percentile", 0.99}, {"worst", "worst", 1}};
    array_sort(timings, compare_doubles);
    for (int i = 0; i < COUNT_OF(RANKS) && timings->count > 0; i++) {
        Error full_key;
        Error full_label;
        error_set(&full_key, "%s_%s_ms", key, RANKS[i].key);
        error_set(&full_label, "%s, %s", label, RANKS[i].label);
        double seconds = timings->items[lround(RANKS[i].share * (timings->count - 1))];
        bench_print(bench, full_key.message, full_label.message, 1000 * seconds, "ms");
    }
    array_free(timings);
}

static bool open_world(Bench *bench, Error *error) {
    bench->scripts = app_open_world(bench->options, bench->root, error);
    if (!bench->scripts || !display_open(&bench->display, bench->scripts, bench->options, bench->root, error))
        return false;
    Screen *screen = &bench->display.screen;
    screen->interactive = true;
    renderer_skip_drawing(screen->renderer);
    if (bench->options->view[2] == 0)
        screen_fit(screen, scripts_world(bench->scripts)->map);
    for (long step = 0; step < steps_in(WARM_UP_SECONDS); step++)
        display_step(&bench->display, false);
    return display_draw(&bench->display, INFINITY, error);
}

static bool run_benchmarks(Bench *bench, Error *error) {
    bool sound = true;
    for (int i = 0; i < COUNT_OF(BENCHMARKS) && sound; i++)
        if (!bench->options->filter || strstr(BENCHMARKS[i].name, bench->options->filter))
            sound = (bench->scripts || !BENCHMARKS[i].needs_world || open_world(bench, error)) &&
                    BENCHMARKS[i].run(bench, error);
    if (bench->options->json && bench->figures > 0)
        puts("}");
    return sound &&
           (bench->figures > 0 || error_set(error, "no benchmark has '%s' in its name", bench->options->filter));
}

static Words copy_of(Words words) {
    Words copy = {0};
    array_each(word, &words)
        array_push(&copy, *word);
    return copy;
}

/* With no world it takes a grid that is large enough for the usual number of vehicles. */
int command_bench(const Options *options, const char *root) {
    Options own = *options;
    own.operands = copy_of(options->operands);
    own.settings = copy_of(options->settings);
    bench_take_scene(&own);
    own.vehicles = own.vehicles < 0 ? USUAL_VEHICLES : own.vehicles;
    if (own.operands.count == 0 && own.settings.count == 0)
        array_push(&own.settings, "size=28");
    if (own.operands.count == 0)
        array_push(&own.operands, "grid");
    Error error;
    Bench bench = {.options = &own, .root = root};
    bool sound = run_benchmarks(&bench, &error);
    if (!sound)
        app_fail(&error);
    if (bench.scripts) {
        sound = sound && scripts_error_count(bench.scripts) == 0;
        display_close(&bench.display);
        scripts_free(bench.scripts);
    }
    array_free(&own.operands);
    array_free(&own.settings);
    return sound ? EXIT_SUCCESS : EXIT_FAILURE;
}
