/* Finds which of many outlines a hole is in, without going round each of them for each hole. */
#pragma once

#include "base/grid.h"

enum { NO_OUTLINE = -1 };

typedef struct {
    int outline;
    Vec2 from, to;
} OutlineEdge;

/* Outlines are numbered from 0, as they are added. */
typedef struct {
    DoubleArray sizes;
    ARRAY(OutlineEdge) edges;
    Grid rows; /* of edges, by northing alone */
    IntArray near;
} Outlines;

Outlines outlines_create(void);
/* An outline runs anticlockwise, and a hole clockwise. */
void outlines_add(Outlines *outlines, const Vec2Array *ring);
int outlines_smallest_around(Outlines *outlines, const Vec2Array *hole);
void outlines_free(Outlines *outlines);
