/* Takes a world's steps so that a slow one can be halted for a frame. The step has a thread of its own, but the world
 * and its Lua state are only ever in the hands of one thread.
 *
 * While a step is halted the interface may look at the world. A call that might change it first waits for the step to
 * end, so whatever the user does still falls between two steps. */
#pragma once

#include "api/scripts.h"

typedef struct Stepper Stepper;

/* The scripts must outlive it. */
Stepper *stepper_create(Scripts *scripts);
/* Ends any step first. */
void stepper_free(Stepper *stepper);

/* `step` must call world_step once. None may be under way. It begins with the next call of stepper_run. */
void stepper_begin(Stepper *stepper, void (*step)(void *context), void *context);
/* Goes on until the step ends, or halts it as soon after `deadline` as can be. True if it has ended. */
bool stepper_run(Stepper *stepper, double deadline);
void stepper_finish(Stepper *stepper);
bool stepper_is_midstep(const Stepper *stepper);
/* From the first of these to the second any step goes on by itself, so the caller must leave the scripts alone. */
void stepper_release(Stepper *stepper);
void stepper_reclaim(Stepper *stepper);
