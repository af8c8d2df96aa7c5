/* Scenario tests: loading a file of them, and running one. */
#pragma once

#include "api/scripts.h"

enum { MOST_TEST_SEEDS = 10000 };

/* Its texts belong to the scripts. */
typedef struct {
    const char *name;
    int seed_count; /* 0 when the test does not say */
    ARRAY(const char *) settings;
} TestCase;

typedef enum { TEST_PASSED, TEST_FAILED, TEST_SKIPPED } TestResult;

typedef struct {
    TestResult result;
    Error why;              /* it failed or was skipped */
    Error expected, actual; /* empty unless a comparison failed */
    double time;            /* in the world that it ended in */
    uint64_t seed;          /* of that world */
    double lead_up;         /* s that it had simulated, in all its worlds, shortly before it ended */
    Error elsewhere;        /* for a failure in a world apart: the arguments that open that one, a line to each */
} Verdict;

/* Runs a test file, which declares its tests. */
bool testing_load(Scripts *scripts, const char *path, Error *error);
/* False past the last. The caller frees the list of settings. */
bool testing_case(Scripts *scripts, int index, TestCase *test);
void testing_run(Scripts *scripts, int index, Verdict *verdict);
/* Runs a test until it has simulated so long, or has ended, and leaves its world as it then is. */
void testing_run_up_to(Scripts *scripts, int index, double seconds);
