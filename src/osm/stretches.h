/* A road can end only at a node, and the cost of comparing two that lie side by side grows with the square of their
 * length. So a way that runs straight for kilometres, as across a desert, is given nodes on the way. */
#pragma once

#include "base/error.h"
#include "osm/data.h"

#define LONGEST_STRETCH 5e4 /* m; a longer one has a misplaced node, and is left whole for the map to refuse */

/* The new nodes have the id 0. */
bool osm_divide_stretches(OsmData *data, Error *error);
