/* The lanes on which one kind of traveller makes random trips: the largest linked part of the map, and any other part
 * of some size, such as the far side of a motorway. Scraps that the map's edge has cut off are left out. */
#pragma once

#include "base/random.h"
#include "map/lane_graph.h"
#include "map/lookup.h"

/* Lanes to draw from, evenly by length. */
typedef struct {
    TrackArray lanes;
    DoubleArray running_length;
} LanePool;

typedef struct {
    ARRAY(bool) includes; /* by track id */
    LanePool anywhere;
    LanePool entrances, exits; /* at the edges of the map, weighted by their importance */
} Network;

void network_survey(Network *network, const Map *map, const LaneGraph *graph);
void network_free(Network *network);

/* The length as drawn of the roads that it runs on, in metres. */
double network_length(const Network *network, const Map *map);

/* Of its roads at ground level. It has no road if none is within range. */
RoadPoint network_nearest(const Network *network, const Map *map, Vec2 point, double range);

/* The pool must not be empty. */
Track *lane_pool_draw(const LanePool *pool, Random *random);
