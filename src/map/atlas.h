/* What a router knows of the map for one kind of traveller. It is a cache: all of it follows from the map.
 *
 * After an edit only the lanes nearby are looked at again. On a large map the landmarks then take too long for one
 * step, so they are found over many, and meanwhile searches are steered by the straight line. */
#pragma once

#include "map/landmarks.h"
#include "map/route.h"

enum { FRESH_STEPS = 150, MOST_TRACKS_AT_ONCE = 3000 };

typedef struct RouteAtlas {
    Traveller traveller;
    int revision;
    bool sees_edits; /* every track that has changed since says so */
    LaneGraph graph;
    LandmarkSurvey survey;
    ARRAY(LandmarkTimes) places;    /* by node; empty until a search comes while the map is fresh */
    const LandmarkTimes *landmarks; /* those that searches are to use now */
} RouteAtlas;

/* Good until the router is next used. */
const RouteAtlas *atlas_for(Router *router, Map *map, const Traveller *traveller);
void atlas_free(RouteAtlas *atlas);
/* Once a step: does a little of what an edit has left to do, by choice in a step with little else. */
void router_catch_up(Router *router, Map *map, bool is_quiet);
/* Whether the goals lie in a small pocket that no start leads into. Without landmarks, a search would find that out
 * only by trying the whole map. */
bool goals_are_cut_off(const Map *map, const RouteQuery *query);
