/* Putting one question to many drivers, so that a formula can answer for a row of them at once. */
#pragma once

#include "api/state.h"
#include "api/translation.h"

typedef struct {
    DriverQuestion question;
    const Vehicle *const *vehicles;
    int count;
    const double *columns[MOST_ARGUMENTS]; /* of the arguments that asking_ask takes, each by vehicle */
    int column_count;
    double *answers;
} Poll;

/* The answers are those that asking each in turn would give. */
void poll_take(Scripts *scripts, const Poll *poll);
/* For TrafficRules. */
void poll_accelerations(void *context, Wishes *wishes);
