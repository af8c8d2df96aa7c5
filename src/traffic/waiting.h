/* How long a vehicle has been refused its claim, and whether others can count on it staying put. */
#pragma once

#include "traffic/traffic.h"

#define SLOW 1.0 /* m/s */

/* Adds this step. It changes only the vehicle. */
void waiting_count(const Traffic *traffic, Vehicle *vehicle);
/* What its `stalled` should be. */
bool waiting_is_stalled(const Traffic *traffic, const Vehicle *vehicle);

static inline bool waiting_is_starved(const Vehicle *vehicle) {
    WaitReason reason = vehicle->refusal.reason;
    return reason == WAIT_ROOM || reason == WAIT_SWEEP || reason == WAIT_CROSSING || reason == WAIT_OBSTACLE;
}

static inline bool waiting_is_stuck(const Vehicle *vehicle) {
    return (vehicle->speed < SLOW) & (vehicle->wait.reason != WAIT_NONE) & (vehicle->wait.reason != WAIT_CLOSED);
}

/* False when neither function has anything to change. */
static inline bool waiting_matters(const Vehicle *vehicle) {
    WaitReason reason = vehicle->refusal.reason;
    bool is_first = (reason != WAIT_NONE) & (reason != WAIT_CLOSED) & (reason != WAIT_LEADER);
    bool is_afar = (reason == WAIT_PRIORITY) & (vehicle->odometer < vehicle->sees_from) & (vehicle->speed >= SLOW);
    return waiting_is_stuck(vehicle) | vehicle->stalled | (vehicle->refused_time > 0) | (is_first & !is_afar);
}
