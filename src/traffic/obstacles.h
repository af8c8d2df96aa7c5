/* Things in the road that follow no track: parked vehicles, wrecks, props, the player's car. Traffic stops for them,
 * and goes round those that stay still. */
#pragma once

#include "traffic/traffic.h"

typedef struct {
    Slab slab;
    Vec2 velocity;
    int level;
    bool is_barrier; /* nobody goes round it */
    bool is_lasting; /* it is plainly not about to move, so nobody waits to see */
    bool is_claim;   /* it is ground that a manoeuvre will soon have finished with, so nobody goes round it */
} Obstacle;

/* The component. */
typedef struct {
    ARRAY(Obstacle) parts;
    IntArray tracks;    /* on which it is noted, by id */
    double still_since; /* s; INFINITY while it moves */
} Obstruction;

/* Where it lies as seen from the track; false if it is too far off to matter there. */
bool obstacle_measure(const Track *track, const Obstacle *obstacle, Blockage *blockage);
/* Appends the ids of the tracks to which it may matter, each once. */
void obstacle_find_tracks(const Map *map, const Obstacle *obstacle, IntArray *near);
/* Makes the entity an obstacle of so many parts, or moves it. Not while the ECS is deferring. */
void obstacles_set(Traffic *traffic, Entity entity, const Obstacle *parts, int count);
/* Before the entity is destroyed. */
void obstacles_remove(Traffic *traffic, Entity entity);
/* Notes them all on the map's tracks afresh, after it has changed. */
void obstacles_meet_map(Traffic *traffic);
void obstruction_release(void *data);
