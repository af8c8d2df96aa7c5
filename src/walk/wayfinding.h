/* The way on foot from any point to any other, by A* over the footways. */
#pragma once

#include "base/heap.h"
#include "walk/footways.h"

#define FURTHEST_FOOTWAY 300.0 /* m that anybody walks across country, to reach one or to leave it */

typedef struct {
    Vec2 position;
    int level;
} Whereabouts;

/* How somebody judges a way. */
typedef struct {
    double speed;
    double rough, shared;              /* how many times as long a metre seems off the paving, and among traffic */
    double gap_delay;                  /* s expected for each metre of a 50 km/h road that is crossed in a gap */
    double marked_delay, signal_delay; /* s for each metre of such a crossing */
} Tastes;

/* The end of a straight leg of a walk, and what that leg is like. */
typedef struct {
    Vec2 position;
    double play; /* m to either side; 0 on a detour */
    int level;
    bool is_exposed; /* it lies across tracks */
    bool is_afield;  /* it lies across country, to or from a footway */
} Waypoint;

typedef ARRAY(Waypoint) WaypointArray;

typedef struct {
    double seconds, metres;
} WalkEstimate;

/* What one search knows of a corner. */
typedef struct {
    double cost;
    int strip; /* by which it is reached; -1 from the start */
    unsigned search;
    bool is_closed;
} Reckoning;

/* Zeroed, it is ready. It holds nothing that has a bearing on what it finds. */
typedef struct {
    Footways footways;
    ARRAY(Reckoning) reckonings;
    Heap open;
    IntArray near, corners;
    unsigned search;
    long work; /* corners looked at so far */
} Wayfinder;

/* False when there is no way. Otherwise `way`, which may be NULL, is replaced; its first point is where it begins. */
bool wayfinder_find(Wayfinder *finder, const Map *map, const Whereabouts ends[2], const Tastes *tastes,
                    WaypointArray *way, WalkEstimate *estimate);
/* Whether there is a way, which takes no search. */
bool wayfinder_joins(Wayfinder *finder, const Map *map, const Whereabouts ends[2]);
void wayfinder_free(Wayfinder *finder);
