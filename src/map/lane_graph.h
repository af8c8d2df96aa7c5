/* The lanes that one kind of traveller can use, packed for searching. A node is the start of a lane, numbered by its
 * track's id, and the last is the last lane. An edge drives along it, changing lane if need be, and takes a turn. Costs
 * are seconds in free flow. */
#pragma once

#include "map/map.h"

typedef struct {
    Track *lane;
    double distance;
} Spot;

typedef struct {
    int to;
    int last_lane; /* the one that it turns from */
    float cost;    /* beyond the time to drive the lane */
} LaneEdge;

typedef ARRAY(LaneEdge) LaneEdges;

typedef struct {
    int first_edge;
    float time;    /* to drive the lane */
    uint32_t road; /* its entity's index */
    bool usable;
    bool ends_ban;
} LaneNode;

/* What random trips need of a usable lane, so that they can be drawn without reading every track. */
typedef struct {
    double length;
    int rank;
    bool enters_map, leaves_map;
} LaneFacts;

typedef struct {
    ARRAY(LaneNode) nodes;  /* with one more at the end, to close the last one's edges */
    ARRAY(LaneFacts) facts; /* by node; a reversed graph has none */
    LaneEdges edges;
} LaneGraph;

LaneGraph lane_graph_make(Map *map, const Traveller *traveller);
/* The same, taking from an earlier graph all but the nodes that are marked as stale. */
LaneGraph lane_graph_mended(Map *map, const Traveller *traveller, const LaneGraph *old, const bool *is_stale);
/* Each edge turned round, with the time of the lane that it left in its cost. */
LaneGraph lane_graph_reversed(const LaneGraph *graph);
void lane_graph_free(LaneGraph *graph);

/* Appends the edges that lead on from a point on a lane. */
void lane_edges_from(Map *map, Spot from, const Traveller *traveller, LaneEdges *edges);
/* Calls `visit` for the lane and each that can be reached from it by changing, with the count of changes. */
void lanes_within_reach(Map *map, Spot from, const Traveller *traveller, void (*visit)(void *, Track *, int),
                        void *context);

static inline int lane_graph_size(const LaneGraph *graph) {
    return graph->nodes.count - 1;
}

static inline const LaneEdge *edges_begin(const LaneGraph *graph, int node) {
    return graph->edges.items + graph->nodes.items[node].first_edge;
}

static inline const LaneEdge *edges_end(const LaneGraph *graph, int node) {
    return edges_begin(graph, node + 1);
}

static inline double cruising_speed(const Traveller *traveller, const Track *track) {
    return lesser(track->speed_limit, traveller->top_speed);
}
