/* The stops that a vehicle makes in its lane: where the next one is, and how long it has left. */
#pragma once

#include "traffic/traffic.h"

/* The system. */
void stops_make(void *context);

static inline bool stop_is_within_reach(const Vehicle *vehicle) {
    return vehicle->stop_line <= vehicle->reach + STOP_PLAY / 2;
}
