/* byway sweep. A design is a world with one value of each varied setting, and a run is a design on one seed.
 * A sweep's folder holds its plan, and a small file for each run that has finished. */
#pragma once

#include "app/options.h"
#include "base/texts.h"

#include <stdio.h>

/* One thing that is varied. The first is always the world. */
typedef struct {
    char *name;
    TextArray values;
} Factor;

typedef struct {
    char *text; /* as it is kept in the folder; two plans are the same if this is */
    ARRAY(Factor) factors;
    long first_seed;
    int seed_count, design_count;
} Plan;

typedef enum {
    MEASURE_DELAY,
    MEASURE_TRIPS,
    MEASURE_SPEED,
    MEASURE_LONGEST_WAIT,
    MEASURE_REMOVED,
    MEASURE_COLLISIONS,
    MEASURE_COUNT
} Measure;

enum { HASH_DIGITS = 16 };

typedef struct {
    double measures[MEASURE_COUNT];
    char hash[HASH_DIGITS + 1]; /* empty until the run has been made */
} RunResult;

/* sweep_plan.c. Runs are numbered seed by seed, so that any share of them has every design alike. */
bool plan_from_options(Plan *plan, const Options *options, Error *error);
bool plan_read(Plan *plan, const char *folder, Error *error);
bool plan_is_in(const char *folder);
/* Fails if the folder has another plan. */
bool plan_write(const Plan *plan, const char *folder, Error *error);
void plan_free(Plan *plan);
const char *plan_value(const Plan *plan, int design, int factor);
/* In how many factors it differs from the first design. */
int plan_changes(const Plan *plan, int design);
/* Such as "crossroads rule=signals", without what is the same in every design. */
void plan_describe(const Plan *plan, int design, Error *description);
/* K and N of "K/N", or 1 of 1 for NULL. */
bool shard_read(const char *text, int shard[2]);

static inline int plan_run_count(const Plan *plan) {
    return plan->design_count * plan->seed_count;
}

/* sweep_run.c */
typedef enum {
    SWEEP_OPEN,    /* only to see that its world loads */
    SWEEP_SIMULATE /* and leave its result in the folder */
} SweepTask;

bool sweep_run(const Plan *plan, int run, SweepTask task, const Options *options, const char *root, Error *error);
/* False, with the result untouched, if the folder does not have it. */
bool result_read(RunResult *result, const char *folder, int run);
bool result_write(const RunResult *result, const char *folder, int run, Error *error);

/* sweep_report.c. The results are by run. */
bool sweep_report(const Plan *plan, const RunResult *results, const char *folder, Error *error);
