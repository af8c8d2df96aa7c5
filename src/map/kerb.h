/* The line of the kerb from the left of one arm's mouth to the right of the next arm's, looking out. The carriageway
 * lies to its left. */
#pragma once

#include "map/map.h"

/* `ring` is a disc of carriageway to go round, or NULL. Where the mouths overlap there is no room for a curve, and the
 * line is straight or even empty. The caller frees it. */
Path kerb_between(const Map *map, const Arm *arm, const Arm *next, const Disc *ring);
