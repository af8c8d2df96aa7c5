/* What drivers do about jams: remember them, go round them, and, when nothing else frees a ring of waiting vehicles,
 * leave the map as a counted failure. */
#pragma once

#include "traffic/traffic.h"

#define RETHINK_WAIT 60.0 /* s of standing, in all, after which a driver looks at its route again */

enum { ROUND_STEPS = 50 };

/* The system. */
void jams_relieve(void *context);

/* For the agenda. */
static inline bool jams_are_due(const Traffic *traffic, const Vehicle *vehicle) {
    return is_due(traffic, vehicle, ROUND_STEPS) &&
           (vehicle->standing + vehicle->refused_time > 0 || vehicle->plan_wait > RETHINK_WAIT);
}
