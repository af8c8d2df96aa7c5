/* Runs a job on a thread of its own, which its owner can halt wherever the job offers. While the job is halted or done,
 * the owner may use all that the job uses. */
#pragma once

#include <stdbool.h>

typedef struct Relay Relay;

/* Parallel loops in its jobs take so many threads. If the system has no thread to give, each job runs whole on the
 * caller's. */
Relay *relay_create(int threads);
/* No job may be under way. */
void relay_free(Relay *relay);

/* The job waits for the next call of either function below. */
void relay_begin(Relay *relay, void (*job)(void *context), void *context);
/* Lets a halted job go on, beside the caller. */
void relay_resume(Relay *relay);
/* Waits until the job is done, or halts it at its first offer after `deadline`, as clock_seconds counts. A halted job
 * goes on first, at least to its next offer. True when it is done. */
bool relay_run(Relay *relay, double deadline);
/* Waits until the job is done or halted. True when it is done. */
bool relay_halt(Relay *relay);
bool relay_is_done(Relay *relay);

/* For the job: whether its owner is waiting for an offer. It costs one load. */
bool relay_is_wanted(const Relay *relay);
/* For the job: halts until it is let go on. */
void relay_offer(Relay *relay);
