/* Where a straight walk meets the tracks. This is geometry alone, so it holds for any footway, however it was made. */
#pragma once

#include "walk/footways.h"

/* A track that the walk lies across. */
typedef struct {
    Track *track;
    double distance; /* along it, where it is first met */
} Crossed;

typedef ARRAY(Crossed) CrossedArray;

/* Appends to `crossed`, unless that is NULL. `near` is scratch. */
Exposure exposure_along(const Map *map, Vec2 from, Vec2 to, int level, IntArray *near, CrossedArray *crossed);
/* The switched turns by which traffic comes there, as the most open of them stands; false if there are none. Turns
 * that come round a corner on to it are left out unless `counts_turning`. */
bool crossed_aspect(Crossed crossed, bool counts_turning, Aspect *aspect);
