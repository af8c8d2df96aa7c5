/* What each bird of a flock notices in a step. */
#pragma once

#include "flock/flock.h"

#define ALARM_SECONDS 5.0

/* Builds the flock's octree, and fills in all of its senses but fright. */
void senses_take(Flock *flock);
/* Then frightens those within reach of a danger. `found` is scratch. */
void senses_frighten(Flock *flock, Vec3 danger, double reach, OctreePointArray *found);
