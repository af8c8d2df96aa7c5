/* The queue of holders on each track. */
#pragma once

#include "traffic/traffic.h"

static inline double holder_distance(const Traffic *traffic, const Holder *holder) {
    return vehicle_of(traffic, holder->vehicle)->odometer - holder->base;
}

/* From its nose to the track's start. One that waits for a signal further back, for want of anywhere nearer to stand,
 * counts as being where it would be if its own line were the track's. */
static inline double holder_distance_short(const Traffic *traffic, const Holder *holder) {
    const Vehicle *vehicle = vehicle_of(traffic, holder->vehicle);
    double distance = holder->base - vehicle->odometer - vehicle->traveller.body.front;
    bool is_held = vehicle->refusal.reason == WAIT_CLOSED && holder->base > vehicle->reach;
    return is_held ? lesser(distance, greater(vehicle->reach - vehicle->odometer, 0)) : distance;
}

/* For a `base`, to name the entry of a vehicle that is visiting the track. */
#define AS_GUEST NAN

/* -1 if it is not there. */
int holders_find(const HolderArray *holders, Entity vehicle, double base);
void holders_drop(HolderArray *holders, Entity vehicle, double base);
/* The index at which one at `distance` would stand in the queue. */
int holders_slot_at(const Traffic *traffic, const HolderArray *holders, double distance);

/* Moves one that has got ahead of others, side by side, up the queue. Returns its slot. */
int holders_move_up(const Traffic *traffic, const Track *track, int slot);
/* Of its first leg. */
int holders_own_slot(const Traffic *traffic, Vehicle *vehicle);
