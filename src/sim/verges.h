/* The rough growth along both sides of every road on the ground. It follows from the map, so it is never kept. */
#pragma once

#include "sim/cover.h"

/* Lays them over the region's cells, unless those are too coarse to show them. */
void verges_lay(const Map *map, double width, CoverRegion region, Splat *cells);
Box verges_bounds(const Map *map, double width);
