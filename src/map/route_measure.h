/* How long a route is, and how long it would take. */
#pragma once

#include "map/route.h"

typedef struct {
    double seconds, metres;
} RouteMeasure;

/* At the limits, with each lane's recent wait. Junctions are crossed in a straight line. */
RouteMeasure route_measure(const Map *map, const Route *route, const Traveller *traveller);
