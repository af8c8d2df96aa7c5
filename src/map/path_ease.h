/* Widens the bends of a path that are too tight to drive. */
#pragma once

#include "map/path.h"

/* Each is replaced, with some of the path on either side, by the way of that radius that strays least from it; so a
 * hairpin opens into a bulb. The path's ends keep their places, but may come to point another way. */
void path_ease(Path *path, double radius);
