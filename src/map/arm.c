#include "map/arm.h"

Arm *road_arm(const Map *map, Entity road, int end) {
    Junction *junction = map_junction(map, road_junction(map, map_road(map, road), end));
    array_each(arm, &junction->arms)
        if (entity_equal(arm->road, road) && arm->end == end)
            return arm;
    return NULL;
}

Pose arm_pose(const Map *map, const Arm *arm, double distance, double offset) {
    const Path *centre = &map_road(map, arm->road)->centre;
    if (arm->end == START)
        return path_pose(centre, distance, offset);
    return pose_reversed(path_pose(centre, centre->length - distance, -offset));
}

Pose arm_mouth(const Map *map, const Arm *arm, double offset) {
    return arm_pose(map, arm, map_road(map, arm->road)->trims[arm->end], offset);
}

const Lane *arm_lane(const Map *map, const Arm *arm, int lane) {
    return &map_road(map, arm->road)->profile->lanes.items[lane];
}

Pose arm_lane_pose(const Map *map, const Arm *arm, int lane, double distance, bool arriving) {
    double offset = lane_track_offset(arm_lane(map, arm, lane), arm_runs_forward(arm, arriving), map->left_hand);
    Pose outward = arm_pose(map, arm, distance, arriving ? -offset : offset);
    return arriving ? pose_reversed(outward) : outward;
}

Track *arm_track(const Map *map, const Arm *arm, int lane, bool arriving) {
    array_each(track, &map_road(map, arm->road)->lanes)
        if ((*track)->lane == lane && (*track)->forward == arm_runs_forward(arm, arriving))
            return *track;
    return NULL;
}
