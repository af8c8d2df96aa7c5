/* The ground that each walker must keep off in this step. */
#pragma once

#include "traffic/obstacles.h"
#include "walk/walking.h"

#define BERTH 0.42      /* m from its middle that a walker keeps every vehicle */
#define TOUCHING 0.3    /* m from a walker's middle that a driver keeps its body */
#define PERIL_RANGE 1.3 /* m within which a walker is told of it */
#define MOVING 0.05     /* m/s */

void perils_add(Walking *walking, int walker, const Slab *slab, PerilKind kind);
/* After caution_drivers: tells walkers of whatever else stands or moves near. */
void perils_of_obstacles(Walking *walking);
/* And of the ground that trains, trams and boats are on, or soon will be. */
void perils_of_convoys(Walking *walking);
/* What a walker keeps its berth from: more of an obstacle that moves, and less of one that is parked. */
Slab perils_ground(const Obstacle *part);
/* For traffic_is_trodden. */
bool perils_is_trodden(void *context, const Slab *slab, int level, bool clears);

static inline uint64_t level_bit(int level) {
    return (uint64_t)1 << (level + DEEPEST_LEVEL);
}

/* One who is about to change level is on both. */
static inline uint64_t walker_levels(const Walker *walker) {
    uint64_t levels = level_bit(walker->level);
    for (int leg = walker->leg; leg < walker->way.count && leg <= walker->leg + 1; leg++)
        levels |= level_bit(walker->way.items[leg].level);
    return levels;
}
