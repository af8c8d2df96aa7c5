/* The line of a free vehicle's route, for a pilot to steer by. It is a copy, which no edit of the map can spoil. */
#pragma once

#include "traffic/traffic.h"

typedef enum { GUIDE_GOES_ON, GUIDE_ENDS_AT_GOAL, GUIDE_ENDS_SHORT } GuideEnd;

/* Zeroed, it is empty. Its path jumps sideways where the route changes lane. */
typedef struct {
    Path path;
    DoubleArray speed_limits; /* by segment */
    double progress;          /* of the vehicle's rear axle along it */
    GuideEnd end;
    int revision; /* of the map when it was laid */
} Guide;

/* Along the route of a vehicle that is still on its tracks. It is left empty if an edit has retired any of that. */
void guide_copy_route(Guide *guide, const Traffic *traffic, const Vehicle *vehicle);
/* From `start`, which may be on a turn, to the vehicle's goal; with no way there, wherever the lane leads.
 * With no lane to start on it is left empty. */
void guide_plan(Guide *guide, Traffic *traffic, const Vehicle *vehicle, Spot start);
/* Moves its progress on to where the axle now is. */
void guide_follow(Guide *guide, Vec2 axle);
void guide_free(Guide *guide);

static inline bool guide_is_empty(const Guide *guide) {
    return guide->path.segments.count == 0;
}

static inline double guide_left(const Guide *guide) {
    return guide->path.length - guide->progress;
}

/* So far ahead of the axle. Past its end it goes straight on. It must not be empty. */
static inline Pose guide_pose(const Guide *guide, double ahead) {
    double along = lesser(ahead, guide_left(guide));
    return pose_advance(path_pose(&guide->path, guide->progress + along, 0), ahead - along, 0);
}
