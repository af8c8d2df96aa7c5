/* The command line. */
#pragma once

#include "base/error.h"
#include "base/vec2.h"

#include <stdint.h>

enum { EXIT_USAGE = 2 };

typedef enum {
    COMMAND_PLAY = 1,
    COMMAND_RUN = 2,
    COMMAND_TEST = 4,
    COMMAND_API = 8,
    COMMAND_MOD = 16,
    COMMAND_BENCH = 32,
    COMMAND_VECTORIZE = 64,
    COMMAND_SWEEP = 128,
    COMMAND_HELP = 256,
    COMMAND_VERSION = 512,
    COMMAND_COMPLETE = 1024
} Command;

typedef ARRAY(const char *) Words;

/* Texts point into argv, and are NULL when not given. */
typedef struct {
    Command command;
    Words operands, mods, settings;
    uint64_t given; /* a bit for each of FLAGS */
    int untyped;    /* how many of the last settings came from the interface, and not from the command line */
    double seconds, vehicles, threads, pace, warmup, interval; /* `vehicles` is negative when not given */
    double seed, seeds, at, runs;
    const char *mix, *trace, *screenshot, *gif, *frames, *sound, *save, *stats, *junit, *filter, *output, *test;
    bool safe, interprets, json, watch, types, man, dialogs;
    bool reseeds;   /* a save goes on by `seed`, and not as it would have */
    double view[3]; /* x, y and width in metres; the width is 0 when not given */
    double size[2]; /* of the picture, in logical pixels */
    double scale;   /* real pixels to a logical one; 0 leaves it to the system */
    struct {
        const char *output, *breaks, *crs, *nodata;
        double band, connected;
        bool keep_nodata, keep_crs;
    } vectorize;
    struct {
        Words varied;
        const char *output, *seeds, *shard;
        double jobs; /* 0 for one to each processor */
        bool merge;
    } sweep;
    const char *raster;
} Options;

bool options_parse(Options *options, int count, char **arguments, Error *error);
/* Whether the options of a sweep make sense. From sweep_plan.c. */
bool options_check_sweep(const Options *options, Error *error);
void options_free(Options *options);

static inline const char *options_world(const Options *options) {
    return options->operands.count > 0 ? options->operands.items[0] : "town";
}
