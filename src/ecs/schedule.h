/* Systems in ordered phases. A step system runs once a step. A catch-up system works through the entities that carry a
 * "stale" tag, as far as a budget allows; work is counted and never timed, so every machine does the same. */
#pragma once

#include "ecs/ecs.h"

#include <limits.h>

typedef enum { PHASE_CONTROL, PHASE_CLAIM, PHASE_DECIDE, PHASE_MOVE, PHASE_TIDY, PHASE_SPAWN, PHASE_MEASURE } Phase;

#define BUDGET_UNLIMITED LONG_MAX

typedef struct {
    const char *name;
    Phase phase;
    bool immediate; /* its changes to the ECS are not deferred, so it must not walk what it changes */
    void *context;
    void (*run)(void *context);
} System;

typedef struct {
    const char *name;
    Component *stale;
    void *context;
    /* Brings one entity up to date, its tag already gone, and returns the work that took. */
    long (*refresh)(void *context, Entity entity);
} CatchUp;

/* Whoever may halt a step, to look at its world. Zeroed, it is nobody. */
typedef struct {
    void (*offer)(void *context);
    void *context;
} Halting;

/* Start from `(Schedule){.ecs = ecs}`. */
typedef struct {
    Ecs *ecs;
    ARRAY(System) systems;
    ARRAY(CatchUp) catch_ups;
    bool catching_up;
    const System *running; /* NULL outside any */
    int systems_run;       /* in this step, or the last */
    Halting halting;       /* set only during a step */
    double (*clock)(void); /* for benchmarks; NULL for none */
    ARRAY(double) seconds; /* by system: spent in it while there has been a clock */
} Schedule;

/* Within a phase, systems run in the order in which they were added. */
void schedule_add(Schedule *schedule, const System *system);
/* A catch-up runs only while all those added before it have nothing to do. */
void schedule_add_catch_up(Schedule *schedule, const CatchUp *catch_up);
void schedule_step(Schedule *schedule);
/* Offered after each system. A long one may offer it too, wherever a script could be let read the world. */
void schedule_offer_halt(const Schedule *schedule);
/* Whether the step has got past the system that has this context, in this phase. */
bool schedule_has_run(const Schedule *schedule, const void *context, Phase phase);
/* Stops once `budget` is spent. True when nothing stale is left. From within a catch-up it does nothing. */
bool schedule_catch_up(Schedule *schedule, long budget);
/* The catch-up that is next to run, or NULL. */
const CatchUp *schedule_pending(const Schedule *schedule);
void schedule_free(Schedule *schedule);
