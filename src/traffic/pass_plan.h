/* The shape of a pass, before anybody else's say in it. */
#pragma once

#include "traffic/traffic.h"

typedef struct {
    Shift out;
    Pass pass;
    PassOffer offer;
    int slot; /* of the foremost that it overtakes, or else its own */
} PassPlan;

/* Round the obstacles ahead. The first row is those that it cannot pull in between; each further row is planned only
 * if asked for, and false is returned when there is none, or no way round. */
bool pass_plan_obstacles(const Traffic *traffic, const Vehicle *vehicle, int rows, PassPlan *plan);
/* Past its leader, and any others that are too close to pull in between. */
bool pass_plan_overtaking(const Traffic *traffic, Vehicle *vehicle, PassPlan *plan);

typedef struct {
    double seconds, distance, speed;
} Effort;

/* What it takes to get from where it is to clear ahead of the other. INFINITY seconds if it never would. */
Effort pass_effort(const Vehicle *vehicle, const Vehicle *other, double ahead);
/* The gap that it leaves ahead of the other on pulling in. */
double pass_return_gap(const Vehicle *other);
/* Fills in the band and what the road says of the pass; false if it leaves the carriageway or hits an obstacle. */
bool pass_plan_finish(const Traffic *traffic, const Vehicle *vehicle, PassPlan *plan);
