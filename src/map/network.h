/* Which lanes one kind of traveller can drive between. The core is the greatest set of lanes that all lead to one
 * another; the main network is the core with all that leads into it or out of it. */
#pragma once

#include "base/random.h"
#include "map/lane_graph.h"

/* Lanes to draw from, evenly by length. */
typedef struct {
    TrackArray lanes;
    DoubleArray running_length;
} LanePool;

typedef struct {
    ARRAY(uint8_t) ties; /* by track id */
    LanePool anywhere;
    LanePool entrances, exits; /* at the edges of the map, weighted by their importance */
} Network;

void network_survey(Network *network, const Map *map, const LaneGraph *graph);
void network_free(Network *network);

/* False only when a search would surely be long and fruitless. */
bool network_may_connect(const Network *network, const Track *from, const Track *to);
/* The length as drawn of the roads on which the main network runs, in metres. */
double network_length(const Network *network, const Map *map);

/* The pool must not be empty. */
Track *lane_pool_draw(const LanePool *pool, Random *random);
