/* Trees and buildings as triangles in space. A tree's branches and leaves are generated from where it stands. */
#pragma once

#include "draw/solid.h"
#include "flock/habitat.h"

/* The shadows lie on the ground, and are to be drawn first. */
void paint_scenery(Solid *solid, Solid *shadows, const Habitat *habitat);
