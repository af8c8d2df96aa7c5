/* Turns a polyline, as drawn or as mapped, into a path that can be driven. */
#pragma once

#include "map/path.h"

typedef struct {
    double least_radius; /* m; bends are moved until they are this wide, where the two fixed ends allow it */
    double greatest_cut; /* m by which an arc wider than that may miss its corner */
} Rounding;

/* The path keeps the first and the last point. It is empty when the points are all in one place. */
Path path_fit(const Vec2Array *points, Rounding rounding);
