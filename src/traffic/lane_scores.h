/* What drivers think of the lanes beside their own. Nothing here changes the traffic. */
#pragma once

#include "traffic/merging.h"

#define DEADLINE_SPARE 1.5 /* m */
#define UNDER_WAY 2.0      /* m/s */

/* A lane change that has room on the map. */
typedef struct {
    Opening opening;
    double length, distance_left;
} Change;

bool change_find(const Traffic *traffic, const Vehicle *vehicle, Track *target, Change *change);
/* Of the shortest, until its trailers too are in line. */
double change_length(const Vehicle *vehicle);
/* The last of a queue that would stop the vehicle short of `end` on a lane; no entity for none. */
Entity queue_within(const Traffic *traffic, const Vehicle *vehicle, const Track *lane, int slot, Band band, double end);

/* Two scores for each vehicle, to its LEFT and its RIGHT. It wants a change that scores above 0. */
void lanes_score(const Traffic *traffic, Vehicle *const *vehicles, int count, double *scores);
