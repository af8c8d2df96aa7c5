/* Lower bounds on the time between any two lanes, from each lane's times to and from a few far-flung ones. They steer
 * A* far better than a straight line does, for they know about rivers, motorways and one-way streets. */
#pragma once

#include "base/quad.h"
#include "map/lane_graph.h"

enum { LANDMARKS = 8 };

/* Times to each landmark, and then times from each, negated: either way, a lane's less the goal's is a bound. */
typedef struct {
    float times[2 * LANDMARKS];
} LandmarkTimes;

/* Finding the times, a landmark at a time. */
typedef struct {
    LandmarkTimes *all; /* by node */
    int done;           /* landmarks */
    LaneGraph reversed;
    float *from, *to, *nearest;
} LandmarkSurvey;

/* Start from a zeroed survey. True once `all` is complete. */
bool landmarks_advance(LandmarkSurvey *survey, const LaneGraph *graph);
/* Leaves it zeroed. */
void landmarks_free(LandmarkSurvey *survey);
/* Times that make the bound a guess from the straight line, which may be too high. */
LandmarkTimes landmarks_of_place(Vec2 position);

/* The times of a goal that is any of several lanes: start from the first and include the rest. */
static inline void landmarks_include(LandmarkTimes *goal, const LandmarkTimes *lane) {
    for (int i = 0; i < 2 * LANDMARKS; i++)
        goal->times[i] = lane->times[i] > goal->times[i] ? lane->times[i] : goal->times[i];
}

/* INFINITY when there can be no way. Where neither is linked with a landmark the difference is NaN, and is ignored. */
static inline float landmarks_bound(const LandmarkTimes *lane, const LandmarkTimes *goal) {
    Quad bounds = {0};
    for (int i = 0; i < 2 * LANDMARKS; i += 4)
        bounds = quad_greater(quad_load(lane->times + i) - quad_load(goal->times + i), bounds);
    return quad_greatest(bounds);
}
