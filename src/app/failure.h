/* What is said about a test that failed, beneath its error. */
#pragma once

#include "api/testing.h"
#include "app/options.h"

#define FAILURE_INDENT "     "

typedef struct {
    const Options *options;
    const char *path, *name;
    int seed_count;
    ARRAY(uint64_t) seeds; /* that it failed on */
    Verdict verdict;       /* of the first of those */
} Failure;

/* Whole lines, which the caller frees. */
char *failure_describe(const Failure *failure);
