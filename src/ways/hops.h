/* Finding the roads of a passage. Imported railways and canals share no nodes, so one joins another wherever its end
 * lies on that. */
#pragma once

#include "map/lookup.h"
#include "ways/ways.h"

/* A part of one road. Distances on it count the way that it is run along. */
typedef struct {
    Entity road;
    bool forward;
    double from, to;
    int halts; /* that have been made by its end */
} Hop;

typedef ARRAY(Hop) HopArray;

/* How far to the left of a road's centre line such a rig keeps, as it sees that; NAN if it cannot use the road. */
double hop_offset(const Map *map, const Road *road, bool forward, const Rig *rig);
/* No entity if there is none that the rig can use within that range of its edge. */
RoadPoint hops_nearest_road(const Map *map, const Rig *rig, Vec2 point, double range);
/* The shortest way that passes the points in order without reversing. Returns how many of them can be reached; `hops`
 * is filled only if that is all. */
int hops_find(const Ways *ways, const Rig *rig, const Vec2 *points, int count, HopArray *hops);

static inline Pose hop_pose(const Road *road, bool forward, double distance, double offset) {
    Pose pose = path_pose(&road->centre, forward ? distance : road->centre.length - distance, 0);
    return pose_beside(forward ? pose : pose_reversed(pose), offset);
}
