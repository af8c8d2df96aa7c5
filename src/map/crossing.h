/* The way across a junction of several nodes. A turn runs straight from lane to lane where that keeps it near the roads
 * inside the junction, and otherwise by way of their middles. */
#pragma once

#include "map/map.h"

enum { MOST_CROSSING_ROADS = 16 };

/* Fills `via` with a pose in the middle of each long road that the link passes along, and returns their count. */
int crossing_waypoints(const Map *map, const Junction *junction, const Link *link, Pose via[MOST_CROSSING_ROADS]);
/* Whether a path passes far from any of them. */
bool crossing_strays(const Path *path, const Pose *via, int count);
