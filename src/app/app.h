/* The commands, and what they share. Each returns the program's exit status. */
#pragma once

#include "api/scripts.h"
#include "app/options.h"
#include "platform/watcher.h"

/* `root` is the folder that holds scripts/ and shaders/. */
int command_play(const Options *options, const char *root);
int command_run(const Options *options, const char *root);
int command_bench(const Options *options, const char *root);
int command_sweep(const Options *options, const char *root);
int command_mod(const Options *options, const char *root);
int command_test(const Options *options, const char *root);
int command_vectorize(const Options *options);
int command_help(const Options *options);
/* For a shell: what may come in place of the last operand, after the others. */
int command_complete(const Options *options, const char *root);

/* Prints the error and gives the status for it. */
int app_fail(const Error *error);
/* Sends what has been printed on its way. A failure is told once. */
bool app_flush_results(Error *error);
/* Loads the mods and the world that the options name, and puts its first vehicles on the road. NULL on failure. */
Scripts *app_open_world(const Options *options, const char *root, Error *error);
/* The same, with progress told to another than the terminal. */
Scripts *app_open_world_telling(const Options *options, const char *root, Progress progress, Error *error);
/* Watches every file that the scripts have read so far. */
void app_watch_scripts(Watcher *watcher, const Scripts *scripts);

/* Of one run, which may be only the end of its world's life. */
typedef struct {
    long vehicle_updates;
    double wall_seconds;
} Effort;

/* How a run went, for people or as JSON. */
void summary_print(FILE *file, Scripts *scripts, Effort effort, bool json);
