/* Everywhere that people can walk, as a graph of straight strips: pavements, verges, the corners of junctions, paths,
 * and the lines on which streets are crossed. It follows from the map, and is made again when that has changed. */
#pragma once

#include "base/polygon.h"
#include "map/map.h"

#define LONGEST_STRIP 24.0 /* m, but for a crossing */

/* What a straight line meets of the traffic. Distances are metres along it. */
typedef struct {
    double from, to; /* where it lies across tracks; empty unless `from` is the less */
    double shared;   /* m for which it runs along one */
    double speed_limit;
    bool is_marked, is_signalled;
} Exposure;

typedef struct {
    int ends[2]; /* corners */
    int level;
    int line;    /* that it is a piece of, if that is a path; otherwise -1 */
    double play; /* m that a walker's middle may stray to either side */
    double length;
    bool is_rough;
    bool is_crossing; /* nobody ends a walk on it */
    bool is_surveyed; /* its exposure is found when it is first needed */
    Exposure exposure;
} Strip;

typedef ARRAY(Strip) StripArray;

typedef struct {
    Vec2 position;
    int first, count; /* among the links */
    int island;       /* the same for all corners that can be walked between */
} Waymark;

/* Zeroed, it is empty. */
typedef struct {
    bool is_made;
    int revision; /* of the map */
    ARRAY(Waymark) corners;
    StripArray strips;
    IntArray links; /* the strips at each corner */
    Grid grid;      /* of the strips */
    IntArray found;
} Footways;

/* A point on a strip. */
typedef struct {
    int strip; /* -1 for none */
    Vec2 position;
    double distance; /* m from what was asked about */
} Foothold;

enum { ANY_ISLAND = -1 };

/* Makes them, unless they are up to date with the map, which must be settled. */
void footways_meet_map(Footways *footways, const Map *map);
void footways_free(Footways *footways);
/* The nearest within the range. A strip on another level counts as further off. */
Foothold footways_nearest(Footways *footways, Vec2 point, int level, double range, int island);

/* The crossing that a point is on, if that is nearer than `hold`; otherwise `hold`. */
Foothold footways_or_crossing(Footways *footways, Vec2 point, int level, Foothold hold);

/* For the two files that lay them out. */
int footways_add_corner(Footways *footways, Vec2 position);
/* From one corner to another, in pieces short enough for the grid. The rest is as in the model. */
void footways_add_strip(Footways *footways, int from, int to, Strip model);
void footways_file(Footways *footways);
void footways_lay_streets(Footways *footways, const Map *map);
void footways_lay_paths(Footways *footways, const Map *map);

static inline Vec2 strip_end(const Footways *footways, const Strip *strip, int end) {
    return footways->corners.items[strip->ends[end]].position;
}

static inline int strip_island(const Footways *footways, int strip) {
    return footways->corners.items[footways->strips.items[strip].ends[START]].island;
}

static inline Foothold strip_foothold(const Footways *footways, int index, Vec2 point) {
    const Strip *strip = &footways->strips.items[index];
    Vec2 nearest = segment_nearest(strip_end(footways, strip, START), strip_end(footways, strip, END), point);
    return (Foothold){index, nearest, vec2_distance(nearest, point)};
}
