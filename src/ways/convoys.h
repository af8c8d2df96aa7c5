/* Trains, trams and boats: the ground that they claim, and how they move. */
#pragma once

#include "ways/patches.h"

/* Orders one, which appears at the first halt once it has the ground. It waits half a minute at each halt unless its
 * `dwell` is changed meanwhile. Gives its id. */
uint64_t convoys_dispatch(Ways *ways, const Passage *passage);
void convoys_finish(Ways *ways, Convoy *convoy, Outcome outcome);
/* Each ends its run before any road ahead that an edit has changed. */
void convoys_meet_map(Ways *ways);
int convoys_running(const Ways *ways);

/* Returns how many; none until it runs. `share` is how much of the last step has passed. */
int convoy_parts(const Ways *ways, const Convoy *convoy, double share, Part parts[MOST_BODIES]);
/* The ground that it is on, or will be within a few seconds. */
PatchRun convoy_shadow(const Ways *ways, const Convoy *convoy);
bool convoy_is_at_halt(const Passage *passage, const Convoy *convoy);

/* The systems. */
void convoys_step(void *context);
void convoys_count_contacts(void *context); /* in contacts.c */
