/* Birds as triangles in space, between two steps, and the lines that show how a flock is organised. */
#pragma once

#include "draw/solid.h"
#include "flock/flock.h"

/* Which of those lines are wanted. */
typedef struct {
    bool octree, leaders;
} FlockGuides;

/* Where it is when `share` of the last step has passed. */
Vec3 bird_place(const Bird *bird, double share);

/* Beating, gliding or folded, and banked into its turn. `time` is in seconds, and the wingspan need not be true. */
void paint_bird(Solid *solid, const Flock *flock, int index, Vec3 place, double time, double wingspan);
/* As lines. `octree` is scratch. */
void paint_flock_guides(Solid *lines, const Flock *flock, FlockGuides guides, double share, Octree *octree);
