/* Coming into the middle of a lane, by changing lane or by starting a trip. */
#pragma once

#include "traffic/traffic.h"

/* A point in a standing place, and those who would be ahead and behind there. */
typedef struct {
    Track *lane;
    double distance;
    double gate;
    int slot;
    const Vehicle *leader, *follower; /* either may be NULL */
    double leader_gap, follower_gap;  /* bumper to bumper */
} Opening;

/* False when the vehicle could not stand there. */
bool opening_at(Traffic *traffic, const Vehicle *vehicle, Track *lane, double distance, Opening *opening);
/* Where it is now. */
Opening opening_around(const Traffic *traffic, const Vehicle *vehicle);
/* Whether all could still stop, and nobody would lose the way or the room that they have been granted. */
bool opening_is_safe(Traffic *traffic, const Vehicle *vehicle, const Opening *opening);
/* The vehicle's only leg must already be on the opening's lane. */
void opening_take(Traffic *traffic, Vehicle *vehicle, const Opening *opening);
