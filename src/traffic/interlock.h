/* Two rigs that each stand in the other's way are stuck for good, for neither can back up. So a rig plans far ahead,
 * and never comes to stand where that could happen: on a narrow road, or at the line of a corner that another must
 * swing round. It waits further back, where the other can pass. */
#pragma once

#include "traffic/stretch.h"

/* How far beyond its gate a rig plans. */
double interlock_range(const Map *map, const Vehicle *vehicle);
/* Shortens the stretch to end where it may stand, or says for whom it must wait instead. */
Wait interlock_limit(Traffic *traffic, Stretch *stretch);
/* Each step: now and then it looks again at its own gate, and keeps other rigs' queues out of its way. */
void interlock_review(Traffic *traffic, Vehicle *vehicle);
