/* How far the carriageway reaches on either side of a track. */
#pragma once

#include "map/map.h"

/* Beyond the track's ends it is as at them. */
Band ground_beside(const Map *map, Track *track, double distance);
/* How far ahead the road can be seen from a point of a lane, in metres along it; at most to `furthest`. The view is
 * taken to end a little beyond the road's edges, as it does at a hedge or a house. */
double ground_sight(const Map *map, const Track *lane, double distance, double furthest);
/* Whether a solid line lies between a lane's middle and the far edge of a band beside it. */
bool ground_has_solid_line(const Map *map, const Track *lane, Band band);
