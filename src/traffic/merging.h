/* Coming into a band of a lane in the middle of it, by moving sideways or by starting a trip. */
#pragma once

#include "traffic/traffic.h"

/* A point in a standing place, and those who would be ahead and behind there. */
typedef struct {
    Track *lane;
    double distance;
    double gate;
    Band band;
    int slot;
    const Vehicle *leader, *follower; /* either may be NULL, and what leads may be an obstacle */
    double leader_gap, follower_gap;  /* bumper to bumper */
    double lead_speed;
} Opening;

/* False when the vehicle could not stand there. */
bool opening_in(const Traffic *traffic, const Vehicle *vehicle, Spot spot, Band band, Opening *opening);
/* At the offset that it has. */
bool opening_at(const Traffic *traffic, const Vehicle *vehicle, Track *lane, double distance, Opening *opening);
/* Where it is now. */
Opening opening_around(const Traffic *traffic, const Vehicle *vehicle);
double opening_wish(const Traffic *traffic, const Vehicle *vehicle, const Opening *opening);
/* Whether all could still stop, and nobody would lose the way or the room that they have been granted. Those that it is
 * already in the way of do not count. */
bool opening_is_safe(Traffic *traffic, const Vehicle *vehicle, const Opening *opening);
/* For one that is to drive on along the lane: whether it is also out of the way of obstacles and other rigs. */
bool opening_is_fit(Traffic *traffic, const Vehicle *vehicle, const Opening *opening);
/* The vehicle's only leg must already be on the opening's lane. */
void opening_take(Traffic *traffic, Vehicle *vehicle, const Opening *opening);
/* For one that has come on to a lane and is in its queue. */
void opening_settle_in(Traffic *traffic, Vehicle *vehicle, double gate);
