/* The path that a kind of vehicle would sweep along a route, with nobody else on the road. */
#pragma once

#include "traffic/parts.h"

typedef struct {
    int part_count;
    ARRAY(Part) parts; /* so many at a time, at about every half metre; the caller frees them */
} SweptPath;

SweptPath swept_path_of(Map *map, const Kind *kind, const Route *route);
