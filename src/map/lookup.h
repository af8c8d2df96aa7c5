/* Finding things on a settled map, for those who edit it. */
#pragma once

#include "map/map.h"

/* A place on a road's centre line. */
typedef struct {
    Entity road;
    double share;
    double distance; /* m from what was asked about */
} RoadPoint;

/* Where a planned centre line crosses a road's. */
typedef struct {
    RoadPoint at;
    double along; /* m along the plan */
    double angle; /* rad between the two, up to a right angle */
} RoadCrossing;

typedef ARRAY(RoadCrossing) RoadCrossings;

/* Each gives no entity if there is none within the range. */
Entity map_node_near(const Map *map, Vec2 point, double range);
/* The range is from the road's edge. Where a bridge covers another road, it is the bridge. */
RoadPoint map_road_near(const Map *map, Vec2 point, double range);

/* Appends them in order along the plan, on every level. */
void map_find_crossings(const Map *map, const Path *plan, RoadCrossings *crossings);
/* The road on that level whose carriageway a planned one would lie on for longest, with that length as `distance`. */
RoadPoint map_find_overlap(const Map *map, const Path *plan, double half_width, int level);
/* Within its outline, and in none of its holes. */
bool area_contains(const Area *area, Vec2 point);
/* How far along a plan it first lies on an area of that material; negative if it never does. */
double map_find_ground(const Map *map, const Path *plan, int material);
