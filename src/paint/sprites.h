/* Where and how each part of a vehicle, and each prop, is shown at a moment between two steps. `share` is how much of
 * the last step has passed: at 1, a pose is exactly the trace's. */
#pragma once

#include "sim/world.h"

typedef struct {
    Placement placement; /* its level is the highest that any of its body is on, so that no deck hides it */
    double bend;         /* rad from its own heading to its trailer's */
    int kind;            /* of vehicle, or of prop */
    int variant;         /* a vehicle's part; 1 for a prop that has fallen */
    uint64_t luck;
    double opacity;
    uint8_t lamps;
    bool is_prop;
    bool is_running; /* it has a driver, who lights up after dark */
} Sprite;

/* A vehicle or a prop as it was before a step. */
typedef struct {
    Entity entity;
    long step;
    double speed;
    ARRAY(Sprite) sprites;
} Footprint;

typedef ARRAY(Footprint) FootprintArray;

/* Zeroed, it is empty. */
typedef struct {
    FootprintArray latest;   /* by entity index */
    FootprintArray present;  /* likewise after the step, of those on tracks, so that a frame need only blend the two */
    FootprintArray departed; /* the last of those that have just left the road, and are fading */
} Footprints;

/* Call the first just before a step, and the second just after. */
void footprints_take(Footprints *footprints, const World *world);
void footprints_find_departed(Footprints *footprints, const World *world);
void footprints_free(Footprints *footprints);

/* Each returns how many; there are none of an entity that has no body. */
int sprites_of(const World *world, const Footprints *footprints, Entity entity, double share,
               Sprite sprites[MOST_BODIES]);
int sprites_of_convoy(const World *world, const Convoy *convoy, double share, Sprite sprites[MOST_BODIES]);
int sprites_of_departed(const World *world, const Footprint *footprint, double share, Sprite sprites[MOST_BODIES]);

/* The share for what the system with that context moves in that phase. In the middle of a step all is shown as it was
 * before, whether or not it has been moved yet. */
static inline double shown_share(const World *world, const void *system, Phase phase, double share) {
    return world_is_midstep(world) ? !schedule_has_run(&world->schedule, system, phase) : share;
}
