/* byway bench: timings of what must be quick. */
#pragma once

#include "app/display.h"

/* A set of timings, in seconds. */
typedef DoubleArray Timings;

typedef struct {
    const Options *options;
    const char *root;
    Scripts *scripts; /* this and the display are opened for the first benchmark that needs a world */
    Display display;  /* of the whole map, with the interface as a window has it; the driver draws nothing */
    int figures;      /* printed so far */
} Bench;

/* Of this thread's work, so that other programs disturb it little. */
double bench_clock(void);
/* `key` is the figure's name in JSON, and `label` for people. */
void bench_print(Bench *bench, const char *key, const char *label, double value, const char *unit);
/* Prints the median, the 99th percentile and the worst in milliseconds, and frees the timings. */
void bench_print_timings(Bench *bench, const char *key, const char *label, Timings *timings);

/* If the options name a scene, this puts its world and its settings in its place. */
void bench_take_scene(Options *options);

/* The benchmarks, which are listed in bench.c. */
bool bench_traffic(Bench *bench, Error *error);
bool bench_frames(Bench *bench, Error *error);
bool bench_edits(Bench *bench, Error *error);
bool bench_vectorize(Bench *bench, Error *error);
bool bench_birds(Bench *bench, Error *error);
bool bench_fluid(Bench *bench, Error *error);
