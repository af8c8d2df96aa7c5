/* The fluids of a world, each of which has a name. */
#pragma once

#include "fluid/fluid.h"
#include "map/map.h"

enum { MOST_FLUIDS = 8, MOST_FLUID_CELLS = 1 << 21 /* in all */ };

#define SHORTEST_FLUID_STEP 0.01 /* s */
#define LONGEST_FLUID_STEP 10.0  /* s */

typedef ARRAY(Fluid *) Fluids;

void fluids_free(Fluids *fluids);
/* Negative if there is none. */
int fluids_find(const Fluids *fluids, const char *name);
long fluids_count_cells(const Fluids *fluids);
/* Steps each on the CPU, at its interval, up to that time. One that is being driven is left, unless it falls behind. */
void fluids_catch_up(Fluids *fluids, double time);

/* Makes solid just the cells that buildings stand on and no street passes through. Returns the cells looked at. */
long fluid_follow_map(Fluid *fluid, const Map *map);
