/* Ways to put dye, motion and walls into a fluid. Each returns how many cells it looked at. */
#pragma once

#include "fluid/fluid.h"

/* Adds the dyes times `seconds`, and takes the middle of the bell that share of the way to its velocity. The dye goes
 * to the nearest cells that are not solid; from beyond the edge it counts as blown out. */
long fluid_splat(Fluid *fluid, const FluidSplat *splat, double seconds, double grip);

/* The dye in a cell that becomes solid counts as faded. */
void fluid_set_solid(Fluid *fluid, int x, int y, bool solid);
/* Every cell that the line passes through, and those whose middles are within the radius of it. */
long fluid_paint_line(Fluid *fluid, Vec2 from, Vec2 to, double radius, bool solid);
/* The cells whose middles are inside the rings, by the even-odd rule. */
long fluid_paint_rings(Fluid *fluid, const Vec2Array *rings, int count, bool solid);
