/* A road as a junction sees it: measured from the junction outwards, with left and right as seen looking out. */
#pragma once

#include "map/map.h"

#define SHORTEST_LANE 0.4 /* m */
#define LEAST_TRIM 0.2    /* m */

static inline bool lane_is_driven(const Lane *lane) {
    return lane->users && lane->flow != FLOW_NONE;
}

static inline bool lane_runs(const Lane *lane, bool forward) {
    return lane->users && (lane->flow & (forward ? FLOW_FORWARD : FLOW_BACKWARD));
}

/* Whether traffic that arrives by this arm, or leaves by it, runs forward along its road. */
static inline bool arm_runs_forward(const Arm *arm, bool arriving) {
    return (arm->end == END) == arriving;
}

/* NULL for an absorbed road. */
Arm *road_arm(const Map *map, Entity road, int end);

/* Facing out. */
Pose arm_pose(const Map *map, const Arm *arm, double distance, double offset);
/* Where the arm's lanes end, facing out. */
Pose arm_mouth(const Map *map, const Arm *arm, double offset);
/* The middle of one of the profile's lanes, facing the way of traffic that arrives or leaves. */
Pose arm_lane_pose(const Map *map, const Arm *arm, int lane, double distance, bool arriving);
const Lane *arm_lane(const Map *map, const Arm *arm, int lane);
/* NULL unless that lane runs that way. */
Track *arm_track(const Map *map, const Arm *arm, int lane, bool arriving);
