/* What a free body meets of the map: the level that it is on, the lane beneath it, and the walls of buildings. */
#pragma once

#include "physics/bout.h"

/* All of it is worked out from the map when needed. Zeroed, it is ready. */
typedef struct {
    Grid buildings;      /* by slot among the map's areas */
    ARRAY(int8_t) solid; /* likewise; negative until known */
    EntityArray areas;   /* these two are the map's, when those were made */
    int revision;
    IntArray tracks, found;
} Ground;

/* The level of a body that was on `level` and is now at `point`. It changes along ramps, and is 0 away from roads. */
int ground_level(Ground *ground, const Map *map, Vec2 point, int level);
/* Of any track on any level; its lane is NULL if none is near. */
Spot ground_nearest(Ground *ground, const Map *map, Vec2 point);
/* The nearest point that the traveller could drive on, preferring those that run its way. Its lane is NULL if none is
 * in reach. */
Spot ground_find_track(Ground *ground, const Map *map, Pose pose, int level, const Traveller *traveller, double reach);
/* Adds the walls that pass through `box` and are not yet there. A building that a lane runs through has none. */
void ground_add_walls(Ground *ground, const Map *map, Box box, WallArray *walls);
void ground_free(Ground *ground);
