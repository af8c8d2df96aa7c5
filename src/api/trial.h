/* What the parts of `sim` share while a test runs. */
#pragma once

#include "api/state.h"

#define LONGEST_TEST_RUN 1e7 /* s */
#define LEAD_UP 3.0          /* s before a failure at which the window opens */

typedef struct {
    long steps;       /* in all its worlds */
    long last_action; /* the steps when its own code last ran, other than to watch */
    long stop_at;     /* steps */
    int errors_expected;
    bool allows_overlaps, skipped, stopped;
    Error sentence, expected, actual; /* of the last comparison that failed */
    Error elsewhere;                  /* as a verdict has it */
} Trial;

Trial *trial_of(lua_State *lua);
/* Raises an error within a rule. */
World *trial_idle_world(lua_State *lua);
/* Before the present world is replaced: fails if it has gone wrong. */
void trial_leave_world(lua_State *lua);
/* The same, and then drops it for an empty one. */
void trial_reset(lua_State *lua, uint64_t seed);

/* test_list.c */
/* Pushes the list of tests, and above it that one's record, if there is one. */
bool test_push(lua_State *lua, int index);
extern const Record TEST_RECORD;
/* Replaces the table of values by name at `index` with a sorted list of NAME=VALUE. */
void settings_to_texts(lua_State *lua, int index);

/* expectations.c */
int expect_near(lua_State *lua);
int expect_equal(lua_State *lua);
int expect_below(lua_State *lua);
int expect_above(lua_State *lua);
int expect_between(lua_State *lua);
int expect_refusal(lua_State *lua);

/* experiments.c */
int experiment_measure(lua_State *lua);
int experiment_over_seeds(lua_State *lua);
extern const Record EXPERIMENT_RECORD, FINDINGS_RECORD, SPREAD_RECORD;
