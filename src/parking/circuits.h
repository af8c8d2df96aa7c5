/* The lanes that a car can both come to and leave. */
#pragma once

#include "map/map.h"

/* By track id: whether it is in a strongly connected part of some size, or on a map with none, whether it can be
 * driven at all. The caller frees it. */
bool *circuits_find(Map *map, const Traveller *traveller);
