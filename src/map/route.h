/* Routing: A* with lanes as nodes and turns as edges. A route names roads, not lanes; for each road it says how well
 * each lane leads on, so that a driver can choose among them as traffic allows. */
#pragma once

#include "base/heap.h"
#include "map/lane_graph.h"

typedef ARRAY(Spot) SpotArray;

/* A city's routes have millions of these, so each is packed into six bytes. */
typedef struct __attribute__((packed)) {
    uint64_t lane : 26;    /* the id of any of those that run this way along the road */
    uint64_t grading : 22; /* among the map's, of which the first asks for no change from any lane */
} RouteStep;

typedef struct {
    ARRAY(RouteStep) steps;
    Spot start, goal;
} Route;

typedef struct {
    const Traveller *traveller;
    const Spot *starts;
    int start_count;
    const Spot *goals; /* any lane that runs with a goal's will do */
    int goal_count;
    Track *const *avoided; /* lanes not to enter */
    int avoided_count;
    uint64_t taste; /* seeds a small, steady liking or dislike for each road; 0 for none */
} RouteQuery;

/* Memory that searches share. Start zeroed. */
typedef struct {
    ARRAY(struct RouteLabel) labels;
    ARRAY(struct RouteAtlas) atlases; /* one for each kind of traveller */
    Heap heap;
    LaneEdges first_edges;
    unsigned search;
    long work; /* lanes that its searches have tried so far */
} Router;

/* Replaces `route` only on success. A goal behind the start on its own lane is a route round the block. */
bool route_find(Router *router, Map *map, const RouteQuery *query, Route *route);
/* A route that ends on the road where it began is made to go round `laps` times; any other stays as it is. */
void route_repeat(Map *map, Route *route, int laps, const Traveller *traveller);
void route_free(Route *route);
void router_free(Router *router);
/* Frees what it knows of that traveller's lanes, until they are next searched. */
void router_forget(Router *router, const Traveller *traveller);
/* Good until the router is next used. */
const LaneGraph *router_graph(Router *router, Map *map, const Traveller *traveller);

/* The best turn from `lane`, which is on the road of step `step`, to the next step's road; NULL if it has none. */
Track *route_turn(const Map *map, const Route *route, int step, const Track *lane, const Traveller *traveller);

/* Fills in the steps' gradings. */
void route_grade(Map *map, Route *route, const Traveller *traveller);

static inline RouteStep step_onto(const Track *lane) {
    return (RouteStep){.lane = (uint64_t)lane->id};
}

static inline Track *step_lane(const Map *map, const RouteStep *step) {
    return map->tracks.items[step->lane];
}

static inline Track *route_lane(const Map *map, const Route *route, int step) {
    return step_lane(map, &route->steps.items[step]);
}

static inline Track *route_last_lane(const Map *map, const Route *route) {
    return step_lane(map, &array_last(&route->steps));
}

/* The lane changes still to make soon after entering the step's road in that lane, or NO_WAY_ON. */
static inline int changes_entering(const Map *map, const RouteStep *step, const Track *lane) {
    return map->gradings.known.items[step->grading].changes_entering[lane->position];
}

/* Likewise after leaving it. */
static inline int changes_leaving(const Map *map, const RouteStep *step, const Track *lane) {
    return map->gradings.known.items[step->grading].changes_leaving[lane->position];
}
