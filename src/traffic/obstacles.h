/* Things in the road that follow no track: parked vehicles, wrecks, props, the player's car. Traffic stops for them,
 * and goes round those that stay still. */
#pragma once

#include "traffic/traffic.h"

typedef struct {
    Slab slab;
    Vec2 velocity;
    int level;
    bool is_lasting; /* it is plainly not about to move, so nobody waits to see */
} Obstacle;

/* The component. */
typedef struct {
    ARRAY(Obstacle) parts;
    IntArray tracks;    /* on which it is noted, by id */
    double still_since; /* s; INFINITY while it moves */
} Obstruction;

/* Makes the entity an obstacle of so many parts, or moves it. Not while the ECS is deferring. */
void obstacles_set(Traffic *traffic, Entity entity, const Obstacle *parts, int count);
/* Before the entity is destroyed. */
void obstacles_remove(Traffic *traffic, Entity entity);
/* Notes them all on the map's tracks afresh, after it has changed. */
void obstacles_meet_map(Traffic *traffic);
void obstruction_release(void *data);
